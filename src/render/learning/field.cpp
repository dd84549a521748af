#include "render/learning/field.h"

#include <numeric>

#include <tbb/parallel_for.h>

#include "device/cpu/lobe_fitting.h"

namespace lancer::render {
namespace {

using GuideNode = kernel::GuideNode<float>;

struct Split {
  uint32_t axis;
  float value;
};

/// At the mean, which falls between two walls where the median would fall on one. Surfaces that
/// face different ways are parted first, since they have little in common.
Split choose_split(Cell::Observations observations) {
  constexpr size_t enough = 128;
  constexpr double mixed_normals = 0.1;
  const size_t stride = observations.size() / enough + 1;
  kernel::GuidePlace<double> means{}, variances{};
  double count = 0;
  for (size_t i = 0; i < observations.size(); i += stride, ++count) {
    for (size_t axis = 0; axis < means.size(); ++axis) {
      means[axis] += observations[i]->place[axis];
      variances[axis] += square(double{observations[i]->place[axis]});
    }
  }
  for (size_t axis = 0; axis < means.size(); ++axis) {
    means[axis] /= count;
    variances[axis] = variances[axis] / count - square(means[axis]);
  }
  auto* widest = std::max_element(variances.begin() + 3, variances.end());
  if (*widest < mixed_normals) widest = std::max_element(variances.begin(), variances.begin() + 3);
  const auto axis = static_cast<uint32_t>(widest - variances.begin());
  return {axis, static_cast<float>(means[axis])};
}

}  // namespace

void Field::learn(std::span<const std::vector<Observation>> observations, double dark) {
  std::vector<size_t> starts(leaves_.size() + 1);
  for (const std::vector<Observation>& some : observations) {
    for (const Observation& seen : some) ++starts[seen.cell];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<const Observation*> sorted(starts.back());
  for (const std::vector<Observation>& some : observations) {
    for (const Observation& seen : some) sorted[--starts[seen.cell]] = &seen;
  }
  tbb::parallel_for(size_t{0}, leaves_.size(), [&](size_t i) {
    grow(*leaves_[i], std::span(sorted).subspan(starts[i], starts[i + 1] - starts[i]), dark);
  });
  flatten();
  fit(&Cell::scatter);
  fit(&Cell::sky);
}

void Field::grow(Node& node, Cell::Observations observations, double dark) {
  constexpr double max_hits = 4000;
  constexpr size_t min_part = 8;
  const auto count = static_cast<double>(observations.size());
  if (node.cell.hits() + count > max_hits && observations.size() > 2 * min_part) {
    const auto [axis, split] = choose_split(observations);
    const Cell::Observations high = std::ranges::partition(
        observations, [&](const Observation* seen) { return seen->place[axis] < split; });
    const std::array parts{observations.first(observations.size() - high.size()), high};
    if (std::min(parts[0].size(), parts[1].size()) >= min_part) {
      node.children = std::make_unique<std::array<Node, 2>>();
      for (size_t side = 0; side < 2; ++side) {
        Node& child = (*node.children)[side];
        child.cell =
            node.cell.part(axis, split, side == 0, static_cast<double>(parts[side].size()) / count);
        child.cell.center_on(parts[side]);
        grow(child, parts[side], dark);
      }
      node = {{}, axis, split, std::move(node.children)};
      return;
    }
  }
  node.cell.add(observations, dark);
}

void Field::flatten() {
  leaves_.clear();
  nodes_.clear();
  std::vector<Node*> order{&root_};
  const auto link = [](size_t index, uint32_t axis) {
    return static_cast<uint32_t>(index) << GuideNode::axis_bits | axis;
  };
  while (nodes_.size() < order.size()) {
    Node* node = order[nodes_.size()];
    if (node->children) {
      nodes_.push_back({node->split, link(order.size(), node->axis)});
      for (Node& child : *node->children) order.push_back(&child);
    } else {
      nodes_.push_back({0, link(leaves_.size(), GuideNode::leaf)});
      leaves_.push_back(node);
    }
  }
}

template <size_t count>
void Field::fit(LearnedLobes<count> Cell::* which) {
  constexpr size_t width = cpu::cells_a_fit;
  tbb::parallel_for(size_t{0}, leaves_.size(), width, [&](size_t first) {
    const auto some = std::span(leaves_).subspan(first, std::min(width, leaves_.size() - first));
    std::array<kernel::GuideLobes<float, count>, width> lobes;
    std::vector<kernel::DirectionSample<float>> samples;
    for (size_t i = 0; i < some.size(); ++i) {
      const LearnedLobes<count>& own = some[i]->cell.*which;
      const kernel::GuideCell<float> cell = some[i]->cell.for_kernel();
      lobes[i] = own.lobes;
      samples.resize(std::max(samples.size(), width * own.directions.size()));
      double total = 0;
      for (const Sighted& each : own.directions) total += each.weight;
      for (size_t k = 0; const Sighted& each : own.directions) {
        samples[width * k++ + i] = {cell.offset_of(position_of(each.place)), each.direction,
                                    each.base_pdf, static_cast<float>(each.weight / total)};
      }
    }
    cpu::fit_lobes<count>({lobes, samples});
    for (size_t i = 0; i < some.size(); ++i) (some[i]->cell.*which).lobes = lobes[i];
  });
}

GuideTables Field::tables() const {
  GuideTables tables{nodes_};
  for (const Node* leaf : leaves_) {
    tables.cells.push_back(leaf->cell.for_kernel());
    tables.scatter_lobes.push_back(leaf->cell.scatter.lobes);
    tables.sky_lobes.push_back(leaf->cell.sky.lobes);
    tables.light_visibility.push_back(leaf->cell.light_visibility());
    tables.scattered_light.push_back(leaf->cell.scattered_light());
  }
  return tables;
}

double Field::pixel_errors() const {
  double sum = 0;
  for (const Node* leaf : leaves_) sum += leaf->cell.pixel_errors();
  return sum;
}

}  // namespace lancer::render

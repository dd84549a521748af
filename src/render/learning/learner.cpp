#include "render/learning/learner.h"

namespace lancer::render {
namespace {

/// Noise in what is much darker than the picture as a whole hardly shows.
constexpr double dark_share = 0.5;

/// Most paths then end in the sky after a bounce or two, and light samples are seldom blocked.
bool is_in_the_open(std::span<const std::vector<Observation>> observations) {
  FadingMean escapes;
  for (const std::vector<Observation>& some : observations) {
    escapes.sum += static_cast<double>(std::ranges::count_if(some, &Observation::escapes));
    escapes.count += static_cast<double>(std::ranges::count_if(some, &Observation::is_first));
  }
  return escapes.sum >= 0.6 * escapes.count;
}

/// How much relative variance the lobes have spared these paths. A sample that was drawn with one
/// density tells the second moment under another, by their ratio.
double variance_spared(std::span<const std::vector<Observation>> observations) {
  double sum = 0;
  for (const std::vector<Observation>& some : observations) {
    for (const Observation& seen : some) {
      const auto add = [&](const kernel::DrawnDirection<float>& drawn, uint32_t slot) {
        if (drawn.base_pdf <= 0) return;
        const double error = square(double{seen.importance} * seen.weight * seen.light[slot]);
        sum += std::min(error, max_pixel_error) * (drawn.pdf / drawn.base_pdf - 1);
      };
      add(seen.scattered, kernel::RaySlot::scattered);
      add(seen.sky, kernel::RaySlot::sky);
    }
  }
  return sum;
}

/// Of the light tree's samples.
double share_that_arrives(std::span<const std::vector<Observation>> observations) {
  FadingMean arrivals;
  for (const std::vector<Observation>& some : observations) {
    for (const Observation& seen : some) {
      if (seen.chance[kernel::RaySlot::tree] > 0)
        arrivals.add(seen.light[kernel::RaySlot::tree] > 0 ? 1 : 0);
    }
  }
  return arrivals.count > 0 ? arrivals.mean() : 1;
}

/// Whether a round shows that light is easy to find here: lobes spare little, and few lights are
/// hidden. Lobes get better as they learn, so a longer round must show more.
bool is_easy(std::span<const std::vector<Observation>> observations, uint64_t paths,
             double pixel_errors) {
  const double least_gain = static_cast<double>(paths) / 800'000;
  return paths >= 16'384 && variance_spared(observations) < least_gain * pixel_errors &&
         share_that_arrives(observations) > 1.0 / 3;
}

/// Lobes cost time at every hit, even those that are seldom picked.
template <class Lobes>
void drop_if_slight(std::vector<Lobes>& cells) {
  double sum = 0;
  for (const Lobes& lobes : cells) {
    for (const kernel::GuideLobe<float>& lobe : lobes) sum += lobe.weight;
  }
  if (sum < 0.1 * static_cast<double>(cells.size())) cells = std::vector<Lobes>();
}

uint32_t first_sky_with_image(const kernel::Scene& scene) {
  for (uint32_t i = 0; i < scene.sampled_environments; ++i) {
    if (scene.environments[i].disc == 0) return i;
  }
  return kernel::none;
}

}  // namespace

Learner::Learner(const Setup& setup) : setup_(setup) {
  // Under a shutter each sample has a scene of its own.
  if (!setup.schedule.learns || setup.shutter) {
    give_up();
    return;
  }
  field_ = std::make_unique<Field>();
  add_guide(0);
}

void Learner::learn(std::span<const std::vector<Observation>> observations, uint64_t paths,
                    bool is_last) {
  if (guides_.size() == 1 && is_in_the_open(observations)) {
    give_up();
    return;
  }
  FadingMean cost{camera_ray_cost * static_cast<double>(paths), static_cast<double>(paths)};
  for (const std::vector<Observation>& some : observations) {
    for (const Observation& seen : some) {
      if (!seen.is_first) continue;
      brightness_.add(seen.weight * seen.total());
      squared_brightness_.add(square(double{seen.weight * seen.total()}));
      cost.sum += seen.cost;
    }
  }
  field_->learn(observations, dark_share * brightness_.mean());
  constexpr double least_variance = 0.02;
  const double variance =
      std::max(field_->pixel_errors() / static_cast<double>(paths), least_variance);
  // Until many paths have found light, roulette would only end those that are looking for it.
  const bool has_met_light = square(brightness_.sum) > 100 * squared_brightness_.sum;
  if (has_met_light && is_easy(observations, paths, field_->pixel_errors())) {
    give_up();
    return;
  }
  add_guide(setup_.path.has_roulette && has_met_light ? std::sqrt(cost.mean() / variance) : 0);
  if (!is_last) return;
  // Training needs paths that are chains, and the queue of media has no room for branches.
  if (setup_.scene().media.empty()) guides_.back().max_branches = kernel::max_branches;
  field_.reset();
}

void Learner::give_up() {
  guides_.emplace_back();
  field_.reset();
}

void Learner::add_guide(double effort) {
  const kernel::Scene& scene = setup_.scene();
  GuideTables& tables = tables_.emplace_back(field_->tables());
  if (scene.emitters.tree.nodes.empty() || scene.emitters.tree.nodes[0].is_even)
    tables.light_visibility = {};
  drop_if_slight(tables.scatter_lobes);
  drop_if_slight(tables.sky_lobes);
  const Bounds& bounds = setup_.geometry().bounds;
  const Vec3 eye = scene.camera.position;
  guides_.push_back(
      {bounds.is_empty() ? eye : min(max(eye, bounds.low), bounds.high), tables.nodes, tables.cells,
       tables.scatter_lobes, tables.sky_lobes, tables.light_visibility, first_sky_with_image(scene),
       static_cast<float>(dark_share * brightness_.mean()), static_cast<float>(effort)});
}

}  // namespace lancer::render

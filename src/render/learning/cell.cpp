#include "render/learning/cell.h"

namespace lancer::render {
namespace {

using kernel::RaySlot;

void note(std::vector<Sighted>& directions, const Observation& seen,
          const kernel::DrawnDirection<float>& drawn, float light) {
  if (light > 0 && drawn.pdf > 0)
    directions.push_back({seen.place, drawn.direction, drawn.base_pdf, light});
}

/// Systematic resampling, which leaves the heavy ones as they are.
void thin_out(std::vector<Sighted>& directions) {
  constexpr size_t max_count = 768;
  if (directions.size() <= max_count) return;
  double total = 0;
  for (const Sighted& each : directions) total += each.weight;
  const double step = total / max_count;
  double sum = step / 2;
  std::vector<Sighted> kept;
  for (const Sighted& each : directions) {
    if (each.weight < step) {
      if (sum += each.weight; sum < step) continue;
      sum -= step;
    }
    kept.emplace_back(each).weight = std::max(each.weight, static_cast<float>(step));
  }
  directions = std::move(kept);
}

}  // namespace

void Cell::fade(double factor) {
  for (FadingMean* mean : {&light_, &squared_light_, &cost_, &smooth_light_, &scatter_cost_})
    mean->fade(factor);
  for (FadingMean& mean : squares_) mean.fade(factor);
}

void Cell::add(Observations observations, double dark) {
  pixel_errors_ = 0;
  dark_ = dark;
  if (observations.empty()) return;
  constexpr float memory = 0.7F;
  fade(memory);
  for (auto* directions : {&scatter.directions, &sky.directions}) {
    for (Sighted& each : *directions) each.weight *= memory;
  }
  hits_ += static_cast<double>(observations.size());
  for (const Observation* seen : observations) {
    light_.add(seen->total());
    squared_light_.add(square(double{seen->total()}));
    cost_.add(seen->cost);
    smooth_light_.add(seen->smooth_light);
    if (seen->scatter_cost > 0) scatter_cost_.add(seen->scatter_cost);
    for (uint32_t slot = 0; slot < RaySlot::count; ++slot) {
      if (seen->chance[slot] > 0)
        squares_[slot].add(square(double{seen->chance[slot] * seen->light[slot]}));
    }
    note(scatter.directions, *seen, seen->scattered, seen->smooth_light);
    note(sky.directions, *seen, seen->sky, seen->light[RaySlot::sky]);
  }
  thin_out(scatter.directions);
  thin_out(sky.directions);
  learn_visibility(observations);

  for (const Observation* seen : observations) {
    if (!seen->is_first) continue;
    const double expected = seen->weight * light_.mean();
    pixel_errors_ += std::min(max_pixel_error, square(seen->weight * seen->total() - expected) /
                                                   (square(expected) + square(dark) + 1e-60));
  }
}

/// With the right chances, a sample of any cluster would be as large as that of any other.
void Cell::learn_visibility(Observations observations) {
  constexpr double prior_count = 4;
  constexpr float least = 0.03F;
  std::array<FadingMean, kernel::LightNode::width> clusters;
  const double all = squares_[RaySlot::tree].mean();
  if (!(all > 0)) return;
  for (const Observation* seen : observations) {
    if (seen->chance[RaySlot::tree] > 0)
      clusters[seen->light_cluster].add(
          square(double{seen->chance[RaySlot::tree] * seen->light[RaySlot::tree]}));
  }
  for (size_t i = 0; i < clusters.size(); ++i) {
    const double ratio = (clusters[i].sum / all + prior_count) / (clusters[i].count + prior_count);
    visibility_[i] *= static_cast<float>(std::sqrt(std::clamp(ratio, 0.1, 10.0)));
  }
  const float most = std::ranges::max(visibility_);
  for (float& each : visibility_) each = std::max(each / most, least);
}

void Cell::center_on(Observations observations) {
  Vec3 sum;
  for (const Observation* seen : observations) sum += widen(position_of(seen->place));
  const auto count = static_cast<double>(observations.size());
  double squares = 0;
  for (const Observation* seen : observations)
    squares += length_squared(widen(position_of(seen->place)) - sum / count);
  center_ = narrow(sum / count);
  inverse_radius_ = squares > 1e-30 ? static_cast<float>(0.5 * std::sqrt(count / squares)) : 0;
}

Cell Cell::part(uint32_t axis, float split, bool is_low, double share) const {
  Cell own = *this;
  own.hits_ *= share;
  constexpr double trust = 0.3;
  own.fade(trust * share);
  for (auto* directions : {&own.scatter.directions, &own.sky.directions})
    std::erase_if(*directions,
                  [&](const Sighted& each) { return (each.place[axis] < split) != is_low; });
  return own;
}

kernel::GuideCell<float> Cell::for_kernel() const {
  const auto worth = [](double moment, double cost) {
    return static_cast<float>(std::sqrt(std::max(moment, 0.0) / std::max(cost, 0.1)));
  };
  // Light that all these rays have missed may still be there.
  const double unseen = squared_light_.mean() + square(2 * dark_);
  const auto moment = [&](uint32_t slot) {
    return squares_[slot].mean() + unseen / (squares_[slot].count + 1);
  };
  return {center_,
          inverse_radius_,
          static_cast<float>(light_.mean()),
          worth(moment(RaySlot::scattered), std::max(scatter_cost_.mean(), 1.0)),
          worth(moment(RaySlot::tree), shadow_ray_cost),
          worth(moment(RaySlot::sky), shadow_ray_cost),
          worth(squared_light_.mean() - square(light_.mean()), cost_.mean())};
}

}  // namespace lancer::render

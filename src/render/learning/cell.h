#pragma once

#include "render/learning/observation.h"

namespace lancer::render {

/// Of a squared relative error. A few fireflies must not make all other noise seem slight.
inline constexpr double max_pixel_error = 200;

/// A mean in which older values count for less, since they were found with a poorer guide.
struct FadingMean {
  double sum = 0, count = 0;

  void add(double value) {
    sum += value;
    count += 1;
  }
  void fade(double factor) {
    sum *= factor;
    count *= factor;
  }
  double mean() const { return count > 0 ? sum / count : 0; }
};

/// A direction from which light has come.
struct Sighted {
  kernel::GuidePlace<float> place;
  Vec3f direction;
  float base_pdf, weight;
};

/// Lobes, and a few directions that stand for all that they have been fitted to.
template <size_t count>
struct LearnedLobes {
  kernel::GuideLobes<float, count> lobes;
  std::vector<Sighted> directions;
};

/// All that is known of one cell.
class Cell {
 public:
  using Observations = std::span<const Observation*>;

  /// `dark` is the guide's.
  void add(Observations observations, double dark);
  void center_on(Observations observations);
  /// What one side of a split starts from: the directions on that side, and little trust in the
  /// rest. `share` is its part of the hits.
  Cell part(uint32_t axis, float split, bool is_low, double share) const;

  double hits() const { return hits_; }
  kernel::GuideCell<float> for_kernel() const;
  float scattered_light() const { return static_cast<float>(smooth_light_.mean()); }
  const kernel::LightVisibility<float>& light_visibility() const { return visibility_; }
  /// The sum of the squared relative errors of the paths that began here, in the last `add`.
  double pixel_errors() const { return pixel_errors_; }

  LearnedLobes<kernel::scatter_lobe_count> scatter;
  LearnedLobes<kernel::sky_lobe_count> sky;

 private:
  void fade(double factor);
  void learn_visibility(Observations observations);

  double hits_ = 0, pixel_errors_ = 0, dark_ = 0;
  Vec3f center_;
  float inverse_radius_ = 0;
  FadingMean light_, squared_light_, cost_, smooth_light_, scatter_cost_;
  std::array<FadingMean, kernel::RaySlot::count> squares_;  ///< Of the rays that were traced.
  kernel::LightVisibility<float> visibility_{1, 1, 1, 1, 1, 1, 1, 1};
};

inline Vec3f position_of(const kernel::GuidePlace<float>& place) {
  return {place[0], place[1], place[2]};
}

}  // namespace lancer::render

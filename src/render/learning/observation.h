#pragma once

#include <span>
#include <vector>

#include "kernel/guiding/vertex.h"

namespace lancer::render {

/// What tracing costs, where a scattered ray with the shading of its hit is 1.
inline constexpr float shadow_ray_cost = 0.3F, camera_ray_cost = 0.7F;

/// A vertex of a training path, once the rest of that path is known.
struct Observation {
  kernel::GuidePlace<float> place;
  uint32_t cell = 0;
  bool is_first = false;  ///< Of its path.
  bool escapes = false;   ///< Its scattered ray hit nothing.
  uint8_t light_cluster = 0;
  float weight = 0, importance = 0;
  kernel::DrawnDirection<float> scattered, sky;
  /// For each `RaySlot`. The light is for each unit of `weight`, and has all that follows the ray.
  std::array<float, kernel::RaySlot::count> chance, light;
  /// The scattered ray's light again, with what is known of the next cell in place of the path's
  /// luck there. So a path that finds nothing still says which way to look.
  float smooth_light = 0;
  float scatter_cost = 0;  ///< Of that ray and all that follows it.
  float cost = 0;          ///< With the shadow rays.

  float total() const { return light[0] + light[1] + light[2] + light[3]; }
};

/// A vertex must come after its parent. `scattered_light` is the mean `smooth_light` of each cell.
std::vector<Observation> observe(std::span<const kernel::GuideVertex<float>> vertices,
                                 std::span<const float> scattered_light);

}  // namespace lancer::render

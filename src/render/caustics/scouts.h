#pragma once

#include <algorithm>
#include <vector>

#include "render/setup.h"

// Scouts are rays from the camera that find out what it sees.

namespace lancer::render {

inline constexpr int scout_bounces = 16;

/// One of `count` that are spread evenly over the picture.
inline Ray scout_ray(const Setup& setup, uint32_t index, uint32_t count) {
  const Vec2 u = lattice_point(static_cast<int>(index), static_cast<int>(count), {0.5, 0.5});
  return camera_ray(setup.scene().camera, {u.x * setup.size().width, u.y * setup.size().height},
                    plastic_point(index, {}));
}

inline double median(std::vector<double> values) {
  std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
  return values[values.size() / 2];
}

}  // namespace lancer::render

#pragma once

#include <array>

#include "kernel/geometry.h"

namespace lancer::kernel {

/// Rays that go through each stage together. Their state fits a core's second-level cache.
inline constexpr int batch_size = 256;

template <class T>
using PerRay = std::array<T, batch_size>;

/// Laid out by coordinate, so that a vector register can hold several rays.
///
/// Stages get their tracing done by a `Tracer`, which has:
///   intersect(RayBatch&, PerRay<Hit>&)        finds the nearest hits and shortens `reach` to them
///   intersect_clear(RayBatch&, PerRay<Hit>&)  the same, among surfaces that let light through
///   occlude(RayBatch&)                        ends the rays that meet an opaque surface
struct alignas(64) RayBatch {
  std::array<PerRay<double>, 3> origin, direction;
  PerRay<double> reach;  ///< How far each ray goes. Negative once it has ended.
  int count = 0;

  static constexpr double ended = -1;

  constexpr Ray operator[](int i) const {
    return {{origin[0][i], origin[1][i], origin[2][i]},
            {direction[0][i], direction[1][i], direction[2][i]}};
  }

  constexpr void set(int i, const Ray& ray, double ray_reach) {
    for (int axis = 0; axis < 3; ++axis) {
      origin[axis][i] = ray.origin[axis];
      direction[axis][i] = ray.direction[axis];
    }
    reach[i] = ray_reach;
  }

  /// Returns the new ray's index.
  constexpr int add(const Ray& ray, double ray_reach = infinity) {
    set(count, ray, ray_reach);
    return count++;
  }

  constexpr bool is_full() const { return count == batch_size; }
  constexpr bool has_ended(int i) const { return reach[i] < 0; }
};

}  // namespace lancer::kernel

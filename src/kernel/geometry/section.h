#pragma once

#include "kernel/geometry/intersection.h"
#include "kernel/geometry/ray_offset.h"

namespace lancer::kernel {

struct KeptStretch {
  double start = 0, end = 0;
  bool is_empty = false;
};

/// The stretch of a ray that is on the kept side of a section, and a hair more for the caps.
inline KeptStretch clip_to_section(const Geometry& geometry, const Ray& ray, double t_max) {
  const HalfSpace& kept = *geometry.section;
  const double hair = float_error * std::abs(kept.height(ray.origin)) +
                      1e3 * point_ray_offset(ray.origin, 0) + geometry.min_ray_offset;
  const double height = kept.height(ray.origin) - hair;
  const double climb = dot(kept.normal, ray.direction);
  const double start = height > 0 ? -height / climb : 0;
  const double end = climb > 0 ? std::min(t_max, -height / climb) : t_max;
  return {start, end, (height > 0 && climb >= 0) || start > end};
}

/// For a ray that has met nothing in its kept stretch. Infinite if it misses the floor too.
inline double intersect_uncut_floor(const Geometry& geometry, const Ray& ray, double t_max) {
  if (geometry.floor == none) return infinity;
  const auto t = intersect_flat<double>(geometry.primitives[geometry.floor].shape, ray);
  return t <= t_max ? t : infinity;
}

}  // namespace lancer::kernel

#pragma once

#include "kernel/geometry/shapes/shape.h"

namespace lancer::kernel {

struct Sphere {
  double radius;
};

/// Measures from the line's nearest point to the centre. The textbook discriminant loses a small,
/// distant sphere to cancellation (Haines et al., Ray Tracing Gems, chapter 7).
template <class Emit>
void spans(const Sphere& sphere, const Ray& ray, Emit emit) {
  const double inv_length_squared = 1 / length_squared(ray.direction);
  const double nearest = -dot(ray.origin, ray.direction) * inv_length_squared;
  const double half_chord_squared = square(sphere.radius) - length_squared(ray.at(nearest));
  if (half_chord_squared <= 0) return;
  const double half = std::sqrt(half_chord_squared * inv_length_squared);
  emit(Span{{nearest - half}, {nearest + half}});
}

inline Vec3 normal_at(const Sphere& /*sphere*/, Vec3 p, uint32_t /*face*/) { return p; }

inline Parameterization parameterize(const Sphere& /*sphere*/, Vec3 p, uint32_t /*face*/) {
  const double ring = std::sqrt(square(p.x) + square(p.y));
  const Vec3 outward = ring > 0 ? Vec3{p.x, p.y, 0} / ring : Vec3{0, 1, 0};
  return {.uv = {wrap_unit(std::atan2(p.x, p.y) / (2 * pi)), 0.5 + std::atan2(p.z, ring) / pi},
          .dpdu = 2 * pi * Vec3{p.y, -p.x, 0},
          .dpdv = pi * (Vec3{0, 0, ring} - p.z * outward)};
}

}  // namespace lancer::kernel

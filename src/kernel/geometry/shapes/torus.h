#pragma once

#include "kernel/geometry/shapes/shape.h"
#include "math/roots.h"

namespace lancer::kernel {

/// The points within `tube_radius` of a circle around z.
struct Torus {
  double radius, tube_radius;
};

template <class Emit>
void spans(const Torus& torus, const Ray& ray, Emit emit) {
  // Along the line, s is the distance from the point nearest to the centre.
  const double inv_length = 1 / length(ray.direction);
  const double nearest = -dot(ray.origin, ray.direction) * inv_length * inv_length;
  const Ray line{ray.at(nearest), inv_length * ray.direction};
  const Vec3 o = line.origin;
  const Vec3 d = line.direction;
  const double outer = 1.001 * (torus.radius + torus.tube_radius);
  const double half_chord = std::sqrt(std::max(0.0, square(outer) - length_squared(o)));
  if (half_chord == 0 || std::abs(o.z) - half_chord * std::abs(d.z) > torus.tube_radius) return;

  // The torus's quartic turns where s³ + p·s + q = 0.
  const double radius_squared = square(torus.radius);
  const double p =
      length_squared(o) - square(torus.tube_radius) + radius_squared * (2 * d.z * d.z - 1);
  const double q = 2 * radius_squared * o.z * d.z;
  Roots bends;
  if (p < 0) bends = {{-std::sqrt(-p / 3), std::sqrt(-p / 3)}, 2};
  const auto cubic = [&](double s) { return ValueAndSlope{(s * s + p) * s + q, 3 * s * s + p}; };
  const Roots turns = roots_between(cubic, -half_chord, half_chord, bends, 1e-9 * outer);

  // The distance to the circle has the quartic's roots, and keeps its digits when the tube is thin.
  const auto outside = [&](double s) {
    const Vec3 point = line.at(s);
    const double ring = std::sqrt(square(point.x) + square(point.y));
    const double across = ring - torus.radius;
    return ValueAndSlope{square(across) + square(point.z) - square(torus.tube_radius),
                         2 * (across * (point.x * d.x + point.y * d.y) / ring + point.z * d.z)};
  };
  const Roots roots = roots_between(outside, -half_chord, half_chord, turns, 1e-13 * outer);
  for (int i = 0; i + 1 < roots.count; i += 2) {
    emit(Span{{nearest + inv_length * roots.at[i]}, {nearest + inv_length * roots.at[i + 1]}});
  }
}

inline Vec3 normal_at(const Torus& torus, Vec3 p, uint32_t /*face*/) {
  return p - torus.radius * normalize_or({p.x, p.y, 0}, {});
}

/// u goes around z; v goes around the tube, upwards from its outer equator.
inline Parameterization parameterize(const Torus& torus, Vec3 p, uint32_t /*face*/) {
  const Vec3 outward = normalize_or({p.x, p.y, 0}, {1, 0, 0});
  const double across = dot(p, outward) - torus.radius;
  return {.uv = {wrap_unit(std::atan2(p.y, p.x) / (2 * pi)),
                 wrap_unit(std::atan2(p.z, across) / (2 * pi))},
          .dpdu = 2 * pi * Vec3{-p.y, p.x, 0},
          .dpdv = 2 * pi * (Vec3{0, 0, across} - p.z * outward)};
}

}  // namespace lancer::kernel

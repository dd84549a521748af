#pragma once

#include "kernel/geometry/shapes/shape.h"

namespace lancer::kernel {

/// Capped, from z = 0 to `height`. A cylinder has equal radii.
struct Cone {
  double bottom_radius, top_radius, height;

  static constexpr uint32_t bottom = 0, top = 1, side = 2;
  constexpr double slope() const { return (top_radius - bottom_radius) / height; }
};

template <class Emit>
void spans(const Cone& cone, const Ray& ray, Emit emit) {
  const Vec3 o = ray.origin;
  const Vec3 d = ray.direction;
  // Inside the side, a·t² + 2b·t + c <= 0.
  const double radius = cone.bottom_radius + cone.slope() * o.z;
  const double growth = cone.slope() * d.z;
  const double a = d.x * d.x + d.y * d.y - growth * growth;
  const double b = o.x * d.x + o.y * d.y - radius * growth;
  const double c = o.x * o.x + o.y * o.y - radius * radius;
  // b² - ac, rearranged so that no large terms cancel for a thin or distant cone.
  const double discriminant = square(radius * d.x - growth * o.x) +
                              square(radius * d.y - growth * o.y) - square(o.x * d.y - o.y * d.x);
  if (discriminant <= 0 && a > 0) return;

  Span span;
  clip_to_slab(span, o.z, d.z, 0, cone.height, Cone::bottom);
  if (a == 0 && b == 0) {
    if (c > 0) return;
  } else if (a == 0) {
    const Crossing only{-c / (2 * b), Cone::side};
    b > 0 ? span.exit_before(only) : span.enter_after(only);
  } else {
    const double q = -(b + std::copysign(std::sqrt(std::max(discriminant, 0.0)), b));
    const double root = q / a;
    const double other = q == 0 ? root : c / q;
    const Crossing first{std::min(root, other), Cone::side};
    const Crossing second{std::max(root, other), Cone::side};
    if (a > 0) {
      span.enter_after(first);
      span.exit_before(second);
    } else {
      // A steep line is inside at both ends. Ours is the end where the radius is positive.
      growth > 0 ? span.enter_after(second) : span.exit_before(first);
    }
  }
  if (span.enter.t < span.exit.t) emit(span);
}

inline Vec3 normal_at(const Cone& cone, Vec3 p, uint32_t face) {
  if (face != Cone::side) return {0, 0, face == Cone::top ? 1.0 : -1.0};
  const double ring = std::sqrt(square(p.x) + square(p.y));
  return ring > 0 ? Vec3{p.x, p.y, -cone.slope() * ring}
                  : Vec3{0, 0, cone.slope() > 0 ? -1.0 : 1.0};
}

inline Parameterization parameterize(const Cone& cone, Vec3 p, uint32_t face) {
  if (face != Cone::side) return {{p.x, p.y}, {1, 0, 0}, {0, 1, 0}};
  const Vec3 outward = normalize_or({p.x, p.y, 0}, {1, 0, 0});
  return {.uv = {wrap_unit(std::atan2(p.y, p.x) / (2 * pi)), p.z / cone.height},
          .dpdu = 2 * pi * Vec3{-p.y, p.x, 0},
          .dpdv = cone.height * (cone.slope() * outward + Vec3{0, 0, 1})};
}

}  // namespace lancer::kernel

#pragma once

#include <array>

#include "kernel/geometry/shapes/analytic.h"
#include "math/bounds.h"
#include "math/warp.h"

// Points on the surfaces of shapes, for those that give light. In each shape's own space:
//   area(shape)
//   sample_surface(shape, u)   a point and its face
//   area_density(shape, p)     the density of that sampling, per unit of area

namespace lancer::kernel {

struct SurfacePoint {
  Vec3 p;
  uint32_t face = 0;
};

/// Picks among `weights` with `u`, which is then stretched to [0, 1) again.
template <size_t count>
uint32_t pick_weighted(const std::array<double, count>& weights, double total, double& u) {
  u *= total;
  uint32_t last = 0;
  for (uint32_t i = 0; i < count; ++i) {
    if (u < weights[i]) {
      u /= weights[i];
      return i;
    }
    u -= weights[i];
    if (weights[i] > 0) last = i;
  }
  u = 0.5;
  return last;
}

inline double area(const Sphere& sphere) { return 4 * pi * square(sphere.radius); }
inline SurfacePoint sample_surface(const Sphere& sphere, Vec2 u) {
  return {sphere.radius * uniform_cone(u, 2)};
}

inline double area(const Box& box) { return 8 * Bounds{{}, box.half_size}.half_area(); }
inline SurfacePoint sample_surface(const Box& box, Vec2 u) {
  const Vec3 h = box.half_size;
  const uint32_t face =
      pick_weighted(std::array{h.y * h.z, h.y * h.z, h.z * h.x, h.z * h.x, h.x * h.y, h.x * h.y},
                    area(box) / 4, u.x);
  const int axis = static_cast<int>(face / 2);
  const Vec3 on_cube = normal_at(box, {}, face) + (2 * u.x - 1) * unit_axis((axis + 1) % 3) +
                       (2 * u.y - 1) * unit_axis((axis + 2) % 3);
  return {h * on_cube, face};
}

inline std::array<double, 3> face_areas(const Cone& cone) {
  const double slant =
      std::sqrt(square(cone.height) + square(cone.top_radius - cone.bottom_radius));
  return {pi * square(cone.bottom_radius), pi * square(cone.top_radius),
          pi * (cone.bottom_radius + cone.top_radius) * slant};
}
inline double area(const Cone& cone) {
  const auto [bottom, top, side] = face_areas(cone);
  return bottom + top + side;
}
inline SurfacePoint sample_surface(const Cone& cone, Vec2 u) {
  const uint32_t face = pick_weighted(face_areas(cone), area(cone), u.x);
  if (face != Cone::side) {
    const Vec2 p = (face == Cone::top ? cone.top_radius : cone.bottom_radius) * uniform_disc(u);
    return {{p.x, p.y, face == Cone::top ? cone.height : 0}, face};
  }
  const double radius =
      std::sqrt((1 - u.x) * square(cone.bottom_radius) + u.x * square(cone.top_radius));
  const double rise =
      u.x * (cone.bottom_radius + cone.top_radius) / std::max(cone.bottom_radius + radius, 1e-300);
  const Vec2 p = radius * circle_point(u.y);
  return {{p.x, p.y, rise * cone.height}, face};
}

/// A torus with no hole has less, but this only guides sampling.
inline double area(const Torus& torus) {
  return 4 * pi * pi * std::max(torus.radius, torus.tube_radius / pi) * torus.tube_radius;
}
/// Uniform in the two angles. Where the tube would pass through the axis, it has no surface.
inline SurfacePoint sample_surface(const Torus& torus, Vec2 u) {
  const Vec2 tube = torus.tube_radius * circle_point(u.y);
  const Vec2 p = std::max(0.0, torus.radius + tube.x) * circle_point(u.x);
  return {{p.x, p.y, tube.y}};
}
inline double area_density(const Torus& torus, Vec3 p) {
  return 1 / (4 * pi * pi * torus.tube_radius * std::sqrt(square(p.x) + square(p.y)));
}

inline double area(const Rectangle& rectangle) {
  return 4 * rectangle.half_width * rectangle.half_height;
}
inline SurfacePoint sample_surface(const Rectangle& rectangle, Vec2 u) {
  return {{(2 * u.x - 1) * rectangle.half_width, (2 * u.y - 1) * rectangle.half_height, 0}};
}

inline double area(const Disk& disk) {
  return pi * (square(disk.radius) - square(disk.inner_radius));
}
inline SurfacePoint sample_surface(const Disk& disk, Vec2 u) {
  const Vec2 p = std::sqrt(square(disk.inner_radius) + u.x * area(disk) / pi) * circle_point(u.y);
  return {{p.x, p.y, 0}};
}

/// An infinite emitter is never sampled: scattered rays find it.
inline double area(const LowerHalf& /*shape*/) { return infinity; }
inline SurfacePoint sample_surface(const LowerHalf& /*shape*/, Vec2 /*u*/) { return {}; }

template <class Kind>
double area_density(const Kind& shape, Vec3 /*p*/) {
  return 1 / area(shape);
}

}  // namespace lancer::kernel

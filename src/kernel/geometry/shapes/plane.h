#pragma once

#include "kernel/geometry/shapes/shape.h"

namespace lancer::kernel {

/// Part of z = 0, centred. A half-side may be infinite.
struct Rectangle {
  double half_width, half_height;
};

/// At z = 0, with a hole if `inner_radius` is not 0.
struct Disk {
  double radius, inner_radius;
};

/// The half-space z <= 0.
struct LowerHalf {};

/// It has no inside, so its span has no length.
template <class Emit>
void spans(const Rectangle& rectangle, const Ray& ray, Emit emit) {
  const double t = -ray.origin.z / ray.direction.z;
  const Vec3 p = ray.at(t);
  if (std::abs(p.x) <= rectangle.half_width && std::abs(p.y) <= rectangle.half_height) {
    emit(Span{{t}, {t}});
  }
}

template <class Emit>
void spans(const Disk& disk, const Ray& ray, Emit emit) {
  const double t = -ray.origin.z / ray.direction.z;
  const double ring_squared = square(ray.at(t).x) + square(ray.at(t).y);
  if (ring_squared <= square(disk.radius) && ring_squared >= square(disk.inner_radius))
    emit(Span{{t}, {t}});
}

template <class Emit>
void spans(const LowerHalf& /*half_space*/, const Ray& ray, Emit emit) {
  const Crossing crossing{-ray.origin.z / ray.direction.z};
  if (ray.direction.z < 0) {
    emit(Span{.enter = crossing});
  } else if (ray.direction.z > 0) {
    emit(Span{.exit = crossing});
  } else if (ray.origin.z <= 0) {
    emit(Span{});
  }
}

inline Vec3 normal_at(const Rectangle& /*shape*/, Vec3 /*p*/, uint32_t /*face*/) {
  return {0, 0, 1};
}
inline Vec3 normal_at(const Disk& /*shape*/, Vec3 /*p*/, uint32_t /*face*/) { return {0, 0, 1}; }
inline Vec3 normal_at(const LowerHalf& /*shape*/, Vec3 /*p*/, uint32_t /*face*/) {
  return {0, 0, 1};
}

inline Parameterization parameterize(const Rectangle& rectangle, Vec3 p, uint32_t /*face*/) {
  const auto side = [](double half) { return half == infinity ? 1 : 2 * half; };
  const auto coordinate = [](double x, double half) {
    return half == infinity ? x : x / (2 * half) + 0.5;
  };
  return {{coordinate(p.x, rectangle.half_width), coordinate(p.y, rectangle.half_height)},
          {side(rectangle.half_width), 0, 0},
          {0, side(rectangle.half_height), 0}};
}

/// u goes around, and v from the rim inwards.
inline Parameterization parameterize(const Disk& disk, Vec3 p, uint32_t /*face*/) {
  const Vec3 outward = normalize_or({p.x, p.y, 0}, {1, 0, 0});
  const double width = disk.radius - disk.inner_radius;
  return {{wrap_unit(std::atan2(p.y, p.x) / (2 * pi)), (disk.radius - dot(p, outward)) / width},
          2 * pi * Vec3{-p.y, p.x, 0},
          -width * outward};
}

inline Parameterization parameterize(const LowerHalf& /*shape*/, Vec3 p, uint32_t face) {
  return parameterize(Rectangle{infinity, infinity}, p, face);
}

}  // namespace lancer::kernel

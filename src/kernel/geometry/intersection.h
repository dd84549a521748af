#pragma once

#include <algorithm>

#include "kernel/geometry/geometry.h"
#include "math/lanes.h"

// The commonest tests, which run for many rays or many triangles at once. Directions have length
// 1, and a miss is at an infinite distance.

namespace lancer::kernel {

/// As shapes/sphere.h.
template <class Real>
inline Real intersect_ball(const Ball& ball, const Ray3<Real>& ray) {
  const Vector3<Real> from_center = ray.origin - cast<Real>(ball.center);
  const Real nearest = -dot(from_center, ray.direction);
  const Real half_chord_squared =
      square(Real(ball.radius)) - length_squared(from_center + nearest * ray.direction);
  if (!any(half_chord_squared > 0)) return infinity;
  const Real half = sqrt(half_chord_squared);
  const Real t = select(nearest > half, nearest - half, nearest + half);
  return select(half_chord_squared > 0 && t > 0, t, infinity);
}

/// Marks an entry of a BVH over shapes that is a nest: balls that each hold the next, from the
/// outermost in. No box tells those apart.
inline constexpr uint32_t nest_bit = 1U << 30U;

/// The two of a nest that a ray from `origin` can meet. Either may be `none`.
template <class Real>
inline std::array<uint32_t, 2> balls_around(std::span<const Primitive> primitives,
                                            std::span<const uint32_t> nest, Vector3<Real> origin) {
  const auto first_inside = std::ranges::partition_point(nest, [&](uint32_t id) {
    const BasicBall<Real> ball = broadcast<Real>(primitives[id].ball);
    return length_squared(origin - ball.center) < square(ball.radius);
  });
  return {first_inside == nest.begin() ? none : first_inside[-1],
          first_inside == nest.end() ? none : first_inside[0]};
}

/// For a rectangle or a disk.
template <class Real>
inline Real intersect_flat(const Shape& shape, const Ray3<Real>& ray) {
  // Past this a hit is on the horizon, and rays from it would not fit a BVH's floats.
  constexpr double farthest = 1e17;
  const Affine& map = shape.local_from_outer;
  const auto row = [&](int axis) {
    return cast<Real>(Vec3{map.x[axis], map.y[axis], map.z[axis]});
  };
  const Real t = -(dot(row(2), ray.origin) + map.origin.z) / dot(row(2), ray.direction);
  Mask<Real> is_hit = t > 0 && t < farthest;
  if (const Vector3<Real> size = cast<Real>(shape.size); any(min(size.x, size.y) < infinity)) {
    const Real x = dot(row(0), ray.at(t)) + map.origin.x;
    const Real y = dot(row(1), ray.at(t)) + map.origin.y;
    const Real ring_squared = x * x + y * y;
    is_hit = is_hit && (shape.kind == ShapeKind::rectangle
                            ? abs(x) <= size.x && abs(y) <= size.y
                            : ring_squared <= square(size.x) && ring_squared >= square(size.y));
  }
  return select(is_hit, t, infinity);
}

/// Whether a ray is in a box anywhere before `t_max`.
template <class T>
inline Mask<T> meets_box(Vector3<T> low, Vector3<T> high, Vector3<T> origin,
                         Vector3<T> inv_direction, T t_max) {
  // It covers the rounding of floats (Ize, "Robust BVH Ray Traversal", 2013).
  constexpr float slack = 1 + 0x1p-20F;
  const Vector3<T> a = (low - origin) * inv_direction;
  const Vector3<T> b = (high - origin) * inv_direction;
  return max(max_component(min(a, b)), 0) <= min(min_component(max(a, b)) * slack, t_max);
}

/// Whether a ray's line goes through a triangle. The axes have been turned so that z is the one
/// that the ray is most along, and `shear` is its x and y for each unit of z.
///
/// Seen along the ray, a corner is at the same place for all its triangles, so no line slips
/// between them (Woop et al., "Watertight Ray/Triangle Intersection", 2013).
template <class Float>
inline Mask<Float> pierces(Vector3<Float> origin, Vector2<Float> shear,
                           const std::array<Vector3<Float>, 3>& corners) {
  const auto seen = [&](Vector3<Float> corner) {
    const Vector3<Float> p = corner - origin;
    return Vector2<Float>{p.x - shear.x * p.z, p.y - shear.y * p.z};
  };
  // Products are compared, since a fused subtraction would round the two differently.
  const auto turns_left = [](Vector2<Float> p, Vector2<Float> q) { return p.x * q.y >= p.y * q.x; };
  const Vector2<Float> a = seen(corners[0]);
  const Vector2<Float> b = seen(corners[1]);
  const Vector2<Float> c = seen(corners[2]);
  return (turns_left(a, b) && turns_left(b, c) && turns_left(c, a)) !=
         (turns_left(b, a) && turns_left(c, b) && turns_left(a, c));
}

}  // namespace lancer::kernel

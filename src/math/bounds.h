#pragma once

#include "math/affine.h"

namespace lancer {

/// An axis-aligned box, empty by default.
struct Bounds {
  Vec3 low = splat(infinity);
  Vec3 high = splat(-infinity);

  static constexpr Bounds everything() { return {splat(-infinity), splat(infinity)}; }

  constexpr bool is_empty() const { return low.x > high.x || low.y > high.y || low.z > high.z; }
  bool is_infinite() const { return !is_empty() && !(is_finite(low) && is_finite(high)); }
  constexpr Vec3 center() const { return 0.5 * (low + high); }
  constexpr Vec3 size() const { return high - low; }
  double diagonal() const { return length(size()); }
  constexpr double half_area() const {
    const Vec3 s = size();
    return s.x * s.y + s.y * s.z + s.z * s.x;
  }
  /// The largest coordinate, to which rounding errors are proportional.
  double magnitude() const { return std::max(max_magnitude(low), max_magnitude(high)); }
  constexpr Vec3 corner(unsigned index) const {
    return {(index & 1U) != 0 ? high.x : low.x, (index & 2U) != 0 ? high.y : low.y,
            (index & 4U) != 0 ? high.z : low.z};
  }
};

constexpr Bounds merge(const Bounds& a, Vec3 p) { return {min(a.low, p), max(a.high, p)}; }
constexpr Bounds merge(const Bounds& a, const Bounds& b) {
  return {min(a.low, b.low), max(a.high, b.high)};
}
constexpr Bounds overlap(const Bounds& a, const Bounds& b) {
  const Bounds common{max(a.low, b.low), min(a.high, b.high)};
  return common.is_empty() ? Bounds{} : common;
}
constexpr Bounds grow(const Bounds& a, double margin) {
  return {a.low - splat(margin), a.high + splat(margin)};
}
constexpr bool contains(const Bounds& outer, const Bounds& inner) {
  return min(outer.low, inner.low) == outer.low && max(outer.high, inner.high) == outer.high;
}
constexpr Vec3 nearest_point(const Bounds& a, Vec3 p) { return min(max(p, a.low), a.high); }

/// The points p with normal·p <= offset.
struct HalfSpace {
  Vec3 normal;
  double offset = 0;

  constexpr double height(Vec3 p) const { return dot(normal, p) - offset; }
  constexpr HalfSpace complement() const { return {-normal, -offset}; }
};

/// A box around the part of `box` that is in the half-space.
inline Bounds overlap(const Bounds& box, const HalfSpace& half) {
  const auto least_along = [&](int axis) {
    const double n = half.normal[axis];
    return n == 0 ? 0 : n * (n > 0 ? box.low[axis] : box.high[axis]);
  };
  Bounds result = box;
  for (int axis = 0; axis < 3 && !result.is_empty(); ++axis) {
    const double n = half.normal[axis];
    if (n == 0) continue;
    const double limit =
        (half.offset - least_along((axis + 1) % 3) - least_along((axis + 2) % 3)) / n;
    Bounds slab = Bounds::everything();
    (n > 0 ? slab.high : slab.low).set(axis, limit);
    result = overlap(result, slab);
  }
  return result;
}

inline Bounds operator*(const Affine& map, const Bounds& box) {
  if (box.is_empty()) return box;
  if (box.is_infinite()) return Bounds::everything();
  const Vec3 half = 0.5 * box.size();
  const Vec3 reach = half.x * abs(map.x) + half.y * abs(map.y) + half.z * abs(map.z);
  const Vec3 center = map.point(box.center());
  return {center - reach, center + reach};
}

}  // namespace lancer

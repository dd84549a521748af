// The tests that are written with vector registers. Like all "-inl.h" files, this is compiled once
// for each instruction set; the guard below is Highway's way of allowing that.
#if defined(LANCER_RENDER_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LANCER_RENDER_LANES_INL_H
#undef LANCER_RENDER_LANES_INL_H
#else
#define LANCER_RENDER_LANES_INL_H
#endif

#include <hwy/highway.h>

#include "device/cpu/ray_batch.h"

HWY_BEFORE_NAMESPACE();
namespace lancer::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<double> doubles;
inline constexpr int lane_count = static_cast<int>(hn::MaxLanes(doubles));
using Lanes = hn::Vec<decltype(doubles)>;
using LaneMask = hn::Mask<decltype(doubles)>;

inline Lanes all(double value) { return hn::Set(doubles, value); }
inline Lanes load(const PerRay<double>& values, int first) {
  return hn::Load(doubles, &values[first]);
}
inline uint32_t bits_of(LaneMask mask) {
  return static_cast<uint32_t>(hn::BitsFromMask(doubles, mask));
}

struct Lanes3 {
  Lanes x, y, z;
};

inline Lanes3 all(Vec3 v) { return {all(v.x), all(v.y), all(v.z)}; }
inline Lanes3 load(const Vec3PerRay& values, int first) {
  return {load(values.x, first), load(values.y, first), load(values.z, first)};
}
inline Lanes3 operator-(const Lanes3& a, const Lanes3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Lanes3 operator*(const Lanes3& a, const Lanes3& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}
inline Lanes dot(const Lanes3& a, const Lanes3& b) {
  return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, a.z * b.z));
}
/// origin + t·direction
inline Lanes3 along(const Lanes3& origin, Lanes t, const Lanes3& direction) {
  return {hn::MulAdd(t, direction.x, origin.x), hn::MulAdd(t, direction.y, origin.y),
          hn::MulAdd(t, direction.z, origin.z)};
}

/// Where each of several rays meets something, for those in `mask`.
struct Meeting {
  Lanes t;
  LaneMask mask;
};

/// As kernel/geometry/shapes/sphere.h, for directions of length 1.
inline Meeting meet_ball(const kernel::Ball& ball, const Lanes3& origin, const Lanes3& direction) {
  const Lanes3 from_center = origin - all(ball.center);
  const Lanes nearest = hn::Neg(dot(from_center, direction));
  const Lanes3 passing = along(from_center, nearest, direction);
  const Lanes half_chord_squared = all(square(ball.radius)) - dot(passing, passing);
  const LaneMask pierces = half_chord_squared > all(0);
  if (hn::AllFalse(doubles, pierces)) return {nearest, pierces};
  const Lanes half = hn::Sqrt(half_chord_squared);
  const Lanes t = hn::IfThenElse(nearest > half, nearest - half, nearest + half);
  return {t, hn::And(pierces, t > all(0))};
}

inline Meeting meet_rectangle(const kernel::Shape& shape, const Lanes3& origin,
                              const Lanes3& direction) {
  // Past this a hit is on the horizon, and rays from it would not fit Embree's floats.
  constexpr double farthest = 1e17;
  const Affine& map = shape.local_from_outer;
  const auto row = [&](int axis)
                       HWY_ATTR { return all(Vec3{map.x[axis], map.y[axis], map.z[axis]}); };
  const Lanes t = hn::Neg(dot(row(2), origin) + all(map.origin.z)) / dot(row(2), direction);
  LaneMask mask = hn::And(t > all(0), t < all(farthest));
  for (int axis = 0; axis < 2; ++axis) {
    if (shape.size[axis] == infinity) continue;
    const Lanes coordinate = dot(row(axis), along(origin, t, direction)) + all(map.origin[axis]);
    mask = hn::And(mask, hn::Abs(coordinate) <= all(shape.size[axis]));
  }
  return {t, mask};
}

/// Only meetings before `t_max` count. The wall is a hair too large, so that no ray slips between
/// it and its neighbour. `diagonal` is set to over 1 in the second triangle of a pair.
inline Meeting meet_wall(const kernel::Wall& wall, const Lanes3& origin, const Lanes3& direction,
                         Lanes t_max, Lanes& diagonal) {
  constexpr double hair = 1e-9;
  const Lanes3 from_corner = origin - all(wall.corner);
  const Lanes t = hn::Neg(dot(from_corner, all(wall.normal))) / dot(direction, all(wall.normal));
  const LaneMask in_reach = hn::And(t > all(0), t < t_max);

  const Lanes3 p = along(from_corner, t, direction);
  const Lanes a = dot(p, all(wall.along_first));
  const Lanes b = dot(p, all(wall.along_second));
  diagonal = a + b;
  const Lanes outside = hn::Max(hn::Max(hn::Abs(a - all(0.5)), hn::Abs(b - all(0.5))) - all(0.5),
                                diagonal - all(wall.extent));
  return {t, hn::And(in_reach, outside <= all(hair))};
}

/// `t` is where each ray enters the box, or 0 if it starts inside. `pace` is 1 / direction.
inline Meeting meet_bounds(const Bounds& box, const Lanes3& origin, const Lanes3& pace,
                           Lanes t_max) {
  const Lanes3 a = (all(box.low) - origin) * pace;
  const Lanes3 b = (all(box.high) - origin) * pace;
  const Lanes enter =
      hn::Max(hn::Max(hn::Min(a.x, b.x), hn::Min(a.y, b.y)), hn::Max(hn::Min(a.z, b.z), all(0)));
  const Lanes exit =
      hn::Min(hn::Min(hn::Max(a.x, b.x), hn::Max(a.y, b.y)), hn::Min(hn::Max(a.z, b.z), t_max));
  return {enter, enter <= exit};
}

/// One ray against the boxes of a node, as kernel/geometry/bvh.h asks.
struct Boxes {
  static uint32_t enter(const kernel::BvhNode& node, const kernel::BvhRay& ray, float from,
                        float to, kernel::BoxEntries& entries) {
    constexpr hn::CappedTag<float, kernel::BvhNode::width> floats;
    uint32_t entered = 0;
    for (size_t first = 0; first < kernel::BvhNode::width; first += hn::Lanes(floats)) {
      auto enter = hn::Set(floats, from);
      auto exit = hn::Set(floats, to);
      for (int axis = 0; axis < 3; ++axis) {
        const auto origin = hn::Set(floats, ray.origin[axis]);
        const auto pace = hn::Set(floats, ray.inv_direction[axis]);
        const uint32_t wall = ray.near_plane[axis];
        enter = hn::Max(enter, (hn::Load(floats, &node.planes[wall][first]) - origin) * pace);
        exit = hn::Min(exit, (hn::Load(floats, &node.planes[wall ^ 1U][first]) - origin) * pace);
      }
      hn::StoreU(enter, floats, &entries[first]);
      entered |= static_cast<uint32_t>(hn::BitsFromMask(floats, enter <= exit) << first);
    }
    return entered;
  }
};

}  // namespace lancer::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

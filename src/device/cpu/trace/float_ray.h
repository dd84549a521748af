#pragma once

#include "device/cpu/lane_structs.h"
#include "device/cpu/ray_batch.h"
#include "kernel/geometry/float_ray.h"

namespace lancer::cpu {

/// A ray in the floats of a BVH, in one cache line.
template <class Float>
struct FloatRay {
  Vector3<Float> origin, inv_direction;
  Float t_max;  ///< Negative if it has ended.
  Vector2<Float> shear;
  IntOf<Float> axis;  ///< The one that it is most along.
  /// Where the plane that it meets first along each axis is in a node, in bytes.
  std::array<UIntOf<Float>, 3> near_plane;

  // For `StreamTraversal`: its part of the stacks, and the child that it is at.
  IntOf<Float> bottom, top;
  UIntOf<Float> child;
};

template <class Real, class Float = FloatOf<Real>>
HWY_INLINE FloatRayScale<Real> round_ray(const Ray3<Real>& ray, Real speed, Real t_max,
                                         const Bounds& bounds, Vec3 zero,
                                         FloatRay<Float>& rounded) {
  const FloatRayScale<Real> scale =
      round_to_floats<Real>(ray, speed, t_max, {cast<Real>(bounds.center()), bounds.diagonal() / 2},
                            cast<Real>(zero), rounded);
  constexpr uint32_t plane = sizeof(BvhNode::planes[0]);
  for (int axis = 0; axis < 3; ++axis)
    rounded.near_plane[axis] = select(rounded.inv_direction[axis] < 0,
                                      UIntOf<Float>((2 * axis + 1) * plane), 2 * axis * plane);
  return scale;
}

HWY_INLINE Vector3<Doubles> load(const Vec3PerRay& values, int first) {
  return {Doubles::load(&values.x[first]), Doubles::load(&values.y[first]),
          Doubles::load(&values.z[first])};
}

HWY_INLINE Ray3<Doubles> load(const RayBatch& rays, int first) {
  return {load(rays.origin, first), load(rays.direction, first)};
}

/// A register for the children of a node, or for as many as fit.
inline constexpr int node_lanes = std::min(lane_count, BvhNode::width);
using NodeFloats = Lanes<float, node_lanes>;
using NodeInts = Lanes<int32_t, node_lanes>;
using NodeUInts = Lanes<uint32_t, node_lanes>;

/// `ScalarBoxes::enter`, for the boxes from `first` on. `plane(axis, side)` is the near or far one.
template <class Plane, class Vector>
HWY_INLINE std::pair<NodeFloats, NodeFloats> clip_to_boxes(Plane plane, const Vector& origin,
                                                           const Vector& inv_direction, int first) {
  const auto t_at = [&](int axis, uint32_t side) {
    return (NodeFloats::load(plane(axis, side) + first) - origin[axis]) * inv_direction[axis];
  };
  return {max(max(t_at(0, 0), t_at(1, 0)), t_at(2, 0)),
          min(min(t_at(0, 1), t_at(1, 1)), t_at(2, 1))};
}

/// For sweeps through booleans.
struct SimdBoxes {
  static uint32_t enter(const BvhNode& node, const BvhRay& ray, float from, float to,
                        BoxEntries& entries) {
    const auto plane = [&](int axis, uint32_t side) {
      return node.planes[ray.near_plane[axis] ^ side].data();
    };
    uint32_t entered = 0;
    for (int first = 0; first < BvhNode::width; first += node_lanes) {
      const auto [enter, exit] = clip_to_boxes(plane, ray.origin, ray.inv_direction, first);
      max(enter, from).store(&entries[first]);
      entered |= bits_of(max(enter, from) <= min(exit, to)) << first;
    }
    return entered;
  }
};

}  // namespace lancer::cpu

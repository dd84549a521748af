#pragma once

#include "kernel/geometry/csg/solid.h"
#include "kernel/geometry/shapes/mesh.h"

namespace lancer::kernel {

/// A round sphere in world space. It is the commonest shape, and needs no matrix.
template <class Real>
struct BasicBall {
  Vector3<Real> center;
  Real radius = 0;
};

using Ball = BasicBall<double>;

/// With room between them, so that no ray takes the two for one surface.
inline bool holds(const Ball& outer, const Ball& inner) {
  return length(outer.center - inner.center) + inner.radius <
         (1 - 1e-9) * outer.radius - 1e-11 * max_magnitude(outer.center);
}

enum class Side : uint8_t { neither, front, back };

/// The top bits of a rank are a `compile::RankClass`, and the rest a size.
inline constexpr uint32_t rank_size_bits = 30;
constexpr uint32_t rank_class_of(uint32_t rank) { return rank >> rank_size_bits; }

/// One thing that a ray can hit.
struct Primitive {
  Ball ball;                     ///< The same as `shape`, if its radius is not 0.
  uint32_t front = 0, back = 0;  ///< Materials. A solid's are on its leaves.
  uint32_t object = none;        ///< The description's object.
  uint32_t rank = 0;             ///< For coincidence.h: the lower is seen.
  /// The material that absorbs in front of an interface, if any does.
  uint32_t front_medium = none;
  /// What is behind its front bends or absorbs light, or there is a `front_medium`.
  bool holds_medium = false;
  /// It is closed, and its front is its outside.
  bool has_inside = false;
  /// A mesh that is opaque but for this side, which is not there, is traced with the opaque.
  Side culled = Side::neither;
  /// Not 0 for an open surface with an alpha. Where decals are stacked, the highest is on top.
  uint8_t decal_level = 0;
  Shape shape;

  constexpr bool is_ball() const { return is_positive(ball.radius); }
};

/// What a ray has hit. The distance is kept with the ray.
template <class UInt>
struct BasicHit {
  UInt primitive = none;
  UInt face = 0;
  /// For a solid: the leaf whose surface it is, and those whose matter is on each side.
  UInt leaf = none, before = none, after = none;
};

using Hit = BasicHit<uint32_t>;

struct Geometry {
  std::span<const Primitive> primitives;
  std::span<const Bounds> primitive_bounds;
  std::span<const uint32_t> volumes;  ///< Those primitives that hold a medium of their own.
  MeshArrays meshes;
  SolidArrays solids;
  /// From the world to each primitive's object space, if some texture is laid in that.
  std::span<const uint32_t> texture_frame_of;
  std::span<const Affine> texture_frames;
  /// The zero of the floats in which triangles are traced.
  Vec3 mesh_origin;
  /// If there is a section, the side that is kept. Solids are already cut; rays cut the rest.
  const HalfSpace* section = nullptr;
  uint32_t floor = none;  ///< The studio's, which is under all else, and which no section cuts.
  /// Rays leave all surfaces by at least this, so as to clear a glass mesh that rests on one.
  double min_ray_offset = 0;
  /// Only for positions in floats: the `point_ray_offset` of the longest ray across the scene.
  double max_float_offset = 0;
};

}  // namespace lancer::kernel

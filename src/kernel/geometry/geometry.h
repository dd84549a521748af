#pragma once

#include "kernel/geometry/csg/solid.h"
#include "kernel/geometry/shapes/mesh.h"

namespace lancer::kernel {

/// A round sphere in world space. It is the commonest shape, and needs no matrix.
struct Ball {
  Vec3 center;
  double radius = 0;
};

/// One thing that a ray can hit.
struct Primitive {
  Ball ball;                     ///< The same as `shape`, if its radius is not 0.
  uint32_t front = 0, back = 0;  ///< Materials. A solid's are on its leaves.
  uint32_t object = none;        ///< The description's object.
  /// Where two surfaces coincide the lower rank is seen, so that they do not speckle.
  uint32_t rank = 0;
  /// The material that absorbs in front of an interface, if any does.
  uint32_t front_medium = none;
  /// What is behind its front bends or absorbs light, or there is a `front_medium`.
  bool holds_medium = false;
  /// It is closed, and its front is its outside.
  bool has_inside = false;
  Shape shape;
};

/// One or two of the few large triangles that rays are tested against directly, in world space.
struct Wall {
  Vec3 corner;
  Vec3 normal;  ///< Of the front.
  /// A point p is (p - corner)·these of the way along the two sides from the corner.
  Vec3 along_first, along_second;
  /// The most that those two add up to: 1 for a triangle, 2 for a pair that make a parallelogram.
  double extent = 1;
  double ray_offset = 0;
  uint32_t primitive = none;
  std::array<uint32_t, 2> triangles{};  ///< The one with the corner, and the other.
};

/// What a ray has hit. The distance is kept with the ray.
struct Hit {
  uint32_t primitive = none;
  uint32_t face = 0;
  /// For a solid: the leaf whose surface it is, and those whose matter is on each side.
  uint32_t leaf = none, before = none, after = none;
  const Wall* wall = nullptr;  ///< If it is one, which saves working out its normal again.
};

struct Geometry {
  std::span<const Primitive> primitives;
  MeshArrays meshes;
  SolidArrays solids;
  /// The zero of the floats in which triangles are traced.
  Vec3 mesh_origin;
  /// If there is a section, the side that is kept. Solids are already cut; rays cut the rest.
  const HalfSpace* section = nullptr;
  /// Rays leave all surfaces by at least this, so as to clear a glass mesh that rests on one.
  double min_ray_offset = 0;
};

}  // namespace lancer::kernel

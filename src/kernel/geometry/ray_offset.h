#pragma once

#include "kernel/geometry/geometry.h"

// How far from a surface a new ray must start so as not to hit it again. Each bound is a small
// multiple of the rounding error of the test that the new ray will meet, and so follows the scene's
// scale and place. There is no other epsilon for rays.

namespace lancer::kernel {

/// Some thousands of roundings of a double, and a few of a float.
inline constexpr double double_error = 0x1p-40;
inline constexpr double float_error = 0x1p-21;

/// For a point that was found at `distance` along a ray.
inline double point_ray_offset(Vec3 point, double distance) {
  return double_error * (max_magnitude(point) + distance);
}

/// What a shape adds, in the units of `local_normal` times those of the shape.
inline double analytic_ray_offset(const Affine& local_from_world, Vec3 local_point,
                                  Vec3 local_normal) {
  return double_error * dot(abs(local_normal), abs(local_from_world.origin) + abs(local_point));
}

/// The same for a triangle, traced with this `error`. Each axis counts as much as the normal lies
/// along it, so a vast level floor needs next to nothing.
inline double triangle_ray_offset(const Triangle& triangle, Vec3 local_normal, double error) {
  return error *
         dot(abs(local_normal), max(max(abs(triangle.a), abs(triangle.b)), abs(triangle.c)));
}

/// What it adds, in world units, to carry a ray into an instance in floats.
inline double instance_ray_offset(const Geometry& geometry, Vec3 point) {
  return float_error * max_magnitude(point - geometry.mesh_origin);
}

}  // namespace lancer::kernel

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
template <class Real>
inline Real point_ray_offset(Vector3<Real> point, std::type_identity_t<Real> distance) {
  return double_error * (max_magnitude(point) + distance);
}

/// What a shape adds, in the units of `local_normal` times those of the shape.
template <class Real>
inline Real analytic_ray_offset(const Affine3<Real>& local_from_world, Vector3<Real> local_point,
                                Vector3<Real> local_normal) {
  return double_error * dot(abs(local_normal), abs(local_from_world.origin) + abs(local_point));
}

/// The same for a triangle, traced with this `error`. Each axis counts as much as the normal lies
/// along it, so a vast level floor needs next to nothing.
template <class Real>
inline Real triangle_ray_offset(const BasicTriangle<Real>& triangle, Vector3<Real> local_normal,
                                std::type_identity_t<Real> error) {
  return error *
         dot(abs(local_normal), max(max(abs(triangle.a), abs(triangle.b)), abs(triangle.c)));
}

/// What it adds, in world units, to carry a ray into an instance in floats.
template <class Real>
inline Real instance_ray_offset(const Geometry& geometry, Vector3<Real> point) {
  return float_error * max_magnitude(point - cast<Real>(geometry.mesh_origin));
}

}  // namespace lancer::kernel

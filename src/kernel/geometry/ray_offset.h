#pragma once

#include "kernel/geometry/geometry.h"
#include "math/lanes.h"

// How far from a surface a new ray must start so as not to hit it again. Each bound is a small
// multiple of the rounding error of the test that the new ray will meet, and so follows the scene's
// scale and place. There is no other epsilon for rays.

namespace lancer::kernel {

/// Some thousands of roundings of a double, and a few of a float.
inline constexpr double double_error = 0x1p-40;
inline constexpr double float_error = 0x1p-21;
/// Of a position that is worked out in `Real`.
template <class Real>
inline constexpr double position_error = is_single_precision<Real> ? 2 * float_error : double_error;

/// For a point that was found at `distance` along a ray.
template <class Real>
inline Real point_ray_offset(Vector3<Real> point, std::type_identity_t<Real> distance) {
  return position_error<Real> * (max_magnitude(point) + distance);
}

/// What a shape adds, in the units of `local_normal` times those of the shape.
template <class Real>
inline Real analytic_ray_offset(const Affine3<Real>& local_from_world, Vector3<Real> local_point,
                                Vector3<Real> local_normal) {
  return position_error<Real> *
         dot(abs(local_normal), abs(local_from_world.origin) + abs(local_point));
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

/// Along a ray, around one of its hits.
template <class Real>
struct TieBand {
  /// Hits within this of each other coincide. It is less than the winner's ray offset, so the rays
  /// that leave it are not stopped by the loser.
  Real tie = 0;
  Real margin = 0;  ///< How far past the hit the ray must still look.
};

template <class Real>
inline TieBand<Real> exact_tie_band(const Ray3<Real>& ray, Real t) {
  const Real tie = 0.5 * point_ray_offset(ray.origin, t);
  return {tie, tie};
}

}  // namespace lancer::kernel

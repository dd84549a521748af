#pragma once

#include "kernel/geometry/mesh_instance.h"
#include "kernel/geometry/ray_offset.h"

namespace lancer::kernel {

/// Where a ray meets the plane of a triangle that its line `pierces`. Both are in the mesh's space.
template <class Real>
class TriangleCrossing {
 public:
  TriangleCrossing(const BasicTriangle<Real>& triangle, const Ray3<Real>& ray)
      : triangle_(triangle),
        direction_(ray.direction),
        normal_(triangle.area_vector()),
        inv_approach_(1 / dot(direction_, normal_)) {
    t = dot(triangle.a - ray.origin, normal_) * inv_approach_;
  }

  Real t;

  Mask<Real> is_ahead() const { return t > 0 && t < infinity; }

  Mask<Real> stops_light(UIntOf<Real> tag) const {
    return (tag & select(inv_approach_ > 0, UIntOf<Real>(MeshTag::passes_along),
                         MeshTag::passes_against)) == 0U;
  }

  TieBand<Real> band(const Geometry& geometry, const Ray3<Real>& world, Mask<Real> is_instanced,
                     UIntOf<Real> tag) const {
    const Real speed = any(is_instanced) ? select(is_instanced, length(direction_), 1) : 1;
    // At least one over the cosine, but a ray in the triangle's plane must not tie with all.
    const Real slant = min(dot(abs(normal_), splat<Real>(speed * abs(inv_approach_))), 1e4);
    // A position in floats errs by enough for the angle to matter.
    Real offset = triangle_ray_offset(triangle_, normal_, float_error) * abs(inv_approach_) +
                  (is_single_precision<Real> ? slant : 1) * point_ray_offset(world.origin, t);
    if (any(is_instanced))
      offset += select(is_instanced, 0.5 * slant * instance_ray_offset(geometry, world.at(t)), 0);
    // What passes through a decal skips the whole of its offset.
    const Real margin = offset + slant * geometry.min_ray_offset;
    return {select((tag & MeshTag::decal) != 0U, margin, 0.5 * offset), margin};
  }

 private:
  BasicTriangle<Real> triangle_;
  Vector3<Real> direction_, normal_;
  Real inv_approach_;
};

}  // namespace lancer::kernel

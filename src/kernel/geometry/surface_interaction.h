#pragma once

#include "kernel/geometry/geometry.h"
#include "kernel/texture/texture.h"

namespace lancer::kernel {

/// A hit, described for shading. It is in world space, and normals face the ray.
template <class Real>
struct BasicInteraction {
  using Float = FloatOf<Real>;
  using UInt = UIntOf<Real>;

  Vector3<Real> position;
  Vector3<Real> geometric_normal;
  Vector3<Real> normal;  ///< For shading: with a mesh's smoothing and any bump map.
  Vector3<Real> lift;    ///< From a flat triangle to the curve that it stands for.
  Vector2<Real> uv;
  Real ray_offset = 0;
  std::array<Vector2<Float>, max_uv_sets - 1> more_uvs;
  SpectrumAlpha<Float> tint{grey<Float>(1), 1};  ///< From a mesh's vertex colours.
  /// The width of the ray here, and what that is in each set of (u, v), if the scene has mip-maps.
  Float footprint = 0;
  std::array<Footprint<Float>, max_uv_sets> uv_footprints;
  Vector3<Float> coat_normal,
      tangent;  ///< Of a layered material. Its anisotropy is along the second.
  UInt primitive = none;
  UInt material = none;
  UInt part = none;        ///< The one that a mix has chosen, or else `material`.
  UInt other_side = none;  ///< Its material, unless it is a solid's.
  UInt object = none;
  /// If `bounds_medium`, the materials that fill the ray's side and the other; `none` is air.
  UInt medium_before = none, medium_after = none;
  Mask<Real> bounds_medium = false;
  Mask<Real> is_front = true;
  /// The inside of a solid, with no material of its own. It gives no light in path mode.
  Mask<Real> is_inner = false;

  Vector2<Real> uv_of_set(uint32_t set) const {
    return set == 0 ? uv : cast<Real>(more_uvs[set - 1]);
  }

  /// Where a new ray starts: with `side` 1 on the side that was hit, with -1 on the other.
  Vector3<Real> offset_origin(Real side) const {
    return position + (side * ray_offset) * geometric_normal;
  }

  /// A smoothed or bumped normal can send a ray to the wrong side of the true surface, which would
  /// be a black spot. Such a ray is bent to just skim the surface.
  Ray3<Real> spawn_ray(Vector3<Real> direction, Real side) const {
    constexpr double skim = 1e-3;
    const Real height = side * dot(direction, geometric_normal);
    if (any(height <= 0)) {
      direction = select(height > 0, direction,
                         normalize(direction + (side * (skim - height)) * geometric_normal));
    }
    return {offset_origin(side), direction};
  }

  /// The shading normal, turned just enough for the ray not to come from behind it.
  Vector3<Real> normal_facing(Vector3<Real> incoming) const {
    constexpr double min_cosine = 1e-3;
    const Real cosine = -dot(normal, incoming);
    if (all(cosine > 0)) return normal;
    return select(cosine > 0, normal,
                  normalize_or(normal + (cosine - min_cosine) * incoming, geometric_normal));
  }
};

using SurfaceInteraction = BasicInteraction<double>;

/// How much of an interaction is worked out.
enum class Detail : uint8_t {
  smooth,         ///< The surface, its materials and a mesh's smoothing.
  textured,       ///< And (u, v) and bumps, if the material has a map.
  parameterized,  ///< And (u, v) in any case.
};

}  // namespace lancer::kernel

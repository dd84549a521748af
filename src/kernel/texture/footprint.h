#pragma once

#include "kernel/scene.h"

// How wide a ray is, for choosing the level of a mip-map. Each ray is a cone that starts as wide as
// a pixel is at its origin, so a path carries nothing for it (after Akenine-Möller et al., "Texture
// Level of Detail Strategies for Real-Time Ray Tracing", 2019).

namespace lancer::kernel {

template <class Real, class Float = FloatOf<Real>>
inline Float pixel_width_at(const Scene& scene, Vector3<Real> point) {
  const Camera& camera = scene.camera;
  const Float pixel = scene.footprint_scale * Float(camera.pixel_size);
  if (camera.is_orthographic) return pixel;
  return pixel * Float(length(point - cast<Real>(camera.position)));
}

/// `spread` is the angle by which a rough bounce has opened it.
template <class Real, class Float = FloatOf<Real>>
inline Float ray_footprint(const Scene& scene, const Ray3<Real>& ray, Real t,
                           std::type_identity_t<Float> spread = 0) {
  if (!scene.has_footprints) [[likely]]
    return 0;
  const Camera& camera = scene.camera;
  const Float own = camera.is_orthographic ? 0 : scene.footprint_scale * Float(camera.pixel_size);
  return pixel_width_at(scene, ray.origin) + max(spread, own) * Float(t);
}

/// A shadow ray narrows towards its light, which is at `t_max`.
template <class Real, class Float = FloatOf<Real>>
inline Float shadow_footprint(const Scene& scene, const Ray3<Real>& ray, Real t, Real t_max) {
  if (!scene.has_footprints) return 0;
  return pixel_width_at(scene, ray.origin) * Float(select(t < t_max, 1 - t / t_max, 0));
}

/// What a ray of this width covers of the (u, v) of a surface.
template <class Real, class Float = FloatOf<Real>>
inline Footprint<Float> uv_footprint(const BasicParameterization<Real>& at, Vector3<Real> normal,
                                     Vector3<Real> direction, Float width) {
  const Real area = dot(cross(at.dpdu, at.dpdv), normal);
  const Vector3<Real> across = normalize_or(cross(normal, direction), basis_around(normal).x);
  const Vector3<Real> along = cross(normal, across) / max(abs(dot(normal, direction)), 1e-3);
  const auto in_uv = [&](Vector3<Real> step) {
    const Vector2<Real> change{dot(step, cross(at.dpdv, normal)),
                               dot(step, cross(normal, at.dpdu))};
    return cast<Float>(select(area == 0, Vector2<Real>{}, (Real(width) / area) * change));
  };
  return {in_uv(across), in_uv(along)};
}

}  // namespace lancer::kernel

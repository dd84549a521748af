#pragma once

#include "kernel/texture/texture_graph.h"

// Everything here is in world space.

namespace lancer::kernel {

/// The normal of the surface once raised by the map (Blinn, 1978, in the form of Mikkelsen's
/// surface gradient, 2010). `scale` takes the object's lengths to the world.
template <class Real>
[[gnu::noinline, gnu::flatten]] Vector3<Real> bumped(const Scene& scene, const TextureMap& map,
                                                     const TexturePoint<Real>& point,
                                                     BasicParameterization<Real> at,
                                                     Vector3<Real> normal, Real scale) {
  const bool is_in_uv = map.space == TextureSpace::uv;
  if (!is_in_uv) {
    // Any two tangents serve as (u, v), if they are as long as a tile.
    Real tile = 1 / mean_scale(map.pattern_from_space);
    if (map.space == TextureSpace::object)
      tile = tile / length(object_from_world(scene, point.surface).x);
    const Basis3<Real> around = basis_around(normal);
    at = {{}, tile * around.x, tile * around.y};
  }
  if (map.height_unit != HeightUnit::object) scale = 1;
  if (map.height_unit == HeightUnit::uv)
    at = {at.uv, normalize_or(at.dpdu, {}), normalize_or(at.dpdv, {})};
  const Real area = dot(cross(at.dpdu, at.dpdv), normal);
  const Real height = map.has_bump_height ? scale * map.bump_height
                                          : 0.01 * sqrt(abs(area * map.tile.x * map.tile.y));
  const auto value_at = [&](Vec2 step) {
    return average(
        evaluate<Real>(scene, map,
                       {point.surface, point.active, cast<Real>(is_in_uv ? step : Vec2{}),
                        Real(step.x) * at.dpdu + Real(step.y) * at.dpdv})
            .rgb);
  };
  const auto slope = [&](Vec2 step) {
    return 0.5 * map.strength / (step.x + step.y) * height *
           Real(value_at(step) - value_at(-1 * step));
  };
  const Vec2 steps = map.width > 0 ? Vec2{1.0 * map.width, 1.0 * map.height} : Vec2{512, 512};
  const Vector3<Real> gradient = (slope({map.tile.x / steps.x, 0}) * cross(at.dpdv, normal) +
                                  slope({0, map.tile.y / steps.y}) * cross(normal, at.dpdu)) /
                                 area;
  return select(area == 0, normal, normalize(normal - gradient));
}

/// Its x is to the image's right, its y is to the image's top, and its z is the normal.
template <class Real>
Basis3<Real> tangent_frame(const TextureMap& map, const BasicParameterization<Real>& at,
                           Vector3<Real> normal) {
  const Vector3<Real> across = map.tile.x * at.dpdu;
  const Vector3<Real> down = map.tile.y * at.dpdv;
  const Vector3<Real> to_right = map.turn.x * across + map.turn.y * down;
  const Vector3<Real> right = normalize_or(to_right - dot(to_right, normal) * normal, {});
  const Vector3<Real> up = cross(normal, right);
  return {right, select(dot(up, map.turn.x * down - map.turn.y * across) > 0, -up, up), normal};
}

/// The normal that a tangent-space map gives.
template <class Real, class Float>
Vector3<Real> mapped_normal(const TextureMap& map, Spectrum<Float> stored,
                            const Basis3<Real>& frame) {
  const Spectrum<Float> found = 2 * stored - grey<Float>(1);
  const Vector3<Float> local{map.strength * found.r, map.strength * found.g, max(found.b, 1e-3F)};
  return normalize_or(frame.to_world(cast<Real>(local)), frame.z);
}

}  // namespace lancer::kernel

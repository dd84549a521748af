#pragma once

#include "kernel/texture/texture.h"

// Everything here is in world space.

namespace lancer::kernel {

/// The normal of the surface once raised by the image (Blinn, 1978, in the form of Mikkelsen's
/// surface gradient, 2010). `scale` takes the object's lengths to the world.
template <class Real>
Vector3<Real> bumped(const TextureMap& map, BasicParameterization<Real> at, Vector3<Real> normal,
                     Real scale) {
  if (map.height_unit != HeightUnit::object) scale = 1;
  if (map.height_unit == HeightUnit::uv)
    at = {at.uv, normalize_or(at.dpdu, {}), normalize_or(at.dpdv, {})};
  const Real area = dot(cross(at.dpdu, at.dpdv), normal);
  const Real height = map.has_bump_height ? scale * map.bump_height
                                          : 0.01 * sqrt(abs(area * map.tile.x * map.tile.y));
  const auto slope = [&](Vec2 step) {
    const auto rise = average(look_up(map, at.uv + cast<Real>(step)).rgb) -
                      average(look_up(map, at.uv - cast<Real>(step)).rgb);
    return 0.5 * map.strength / (step.x + step.y) * height * Real(rise);
  };
  const Vector3<Real> gradient = (slope({map.tile.x / map.width, 0}) * cross(at.dpdv, normal) +
                                  slope({0, map.tile.y / map.height}) * cross(normal, at.dpdu)) /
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
template <class Real>
Vector3<Real> mapped_normal(const TextureMap& map, Vector2<Real> uv, const Basis3<Real>& frame) {
  using Float = FloatOf<Real>;
  const Spectrum<Float> found = 2 * look_up(map, uv).rgb - grey<Float>(1);
  const Vector3<Float> local{map.strength * found.r, map.strength * found.g, max(found.b, 1e-3F)};
  return normalize_or(frame.to_world(cast<Real>(local)), frame.z);
}

}  // namespace lancer::kernel

#pragma once

#include "kernel/light/environment.h"

namespace lancer::kernel {

template <class Float>
struct EnvironmentSample {
  Vector3<Float> direction;  ///< In the world.
  Spectrum<Float> radiance;
  Float pdf = 0;  ///< Per solid angle.
};

/// From a density over the image.
template <class Float>
inline Float per_solid_angle(Float density, Vector3<Float> direction) {
  const Float sine = sqrt(square(direction.x) + square(direction.y));
  return select(sine > 0, density / (Float(2 * pi * pi) * sine), 0);
}

/// By brightness. The environment must be one that `is_sampled`.
template <class Float>
inline EnvironmentSample<Float> sample(const Environment& sky, Vector2<Float> u) {
  const Basis3<Float> frame = cast<Float>(sky.frame);
  if (sky.disc > 0)
    return {frame.to_world(uniform_cone(u, Float(sky.disc))), cast<Float>(sky.color),
            Float(1 / (2 * pi * sky.disc))};
  const auto row = sky.rows.sample(0, u.y);
  const auto column = sky.columns.sample(row.cell, u.x);
  const Vector2<Float> uv{column.position, row.position};
  const SkyPoint<Float> point{direction_at(uv), uv};
  return {frame.to_world(point.direction), radiance(sky, point),
          per_solid_angle(row.density * column.density, point.direction)};
}

template <class Float>
inline Float pdf(const Environment& sky, const SkyPoint<Float>& point) {
  if (sky.disc > 0) return select(point.is_on_disc(sky), Float(1 / (2 * pi * sky.disc)), 0);
  if (!sky.is_sampled()) return 0;
  const auto [u, v] = point.uv;
  return per_solid_angle(sky.rows.density(0, v) * sky.columns.density(sky.rows.cell_at(v), u),
                         point.direction);
}

}  // namespace lancer::kernel

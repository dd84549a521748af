#pragma once

#include "kernel/light/environment.h"

namespace lancer::kernel {

template <class Float>
struct EnvironmentSample {
  Vector3<Float> direction;  ///< In the world.
  Spectrum<Float> radiance;
  Float pdf = 0;  ///< Per solid angle.
};

namespace sky_sampling {

template <class Float>
struct Cell {
  IntOf<Float> index;
  Float position;  ///< From 0 to 1, across all the cells.
  Float density;
};

/// A binary search for where the running sums from `first` on reach `u`.
template <class Float>
inline Cell<Float> find_cell(const float* sums, IntOf<Float> first, int count, Float u) {
  IntOf<Float> index = first;
  for (int left = count; left > 1; left -= left / 2)
    index = select(gather(sums, index + left / 2) <= u, index + left / 2, index);
  const auto [low, high] = gather_pair(sums, index);
  const Float within = clamp((u - low) / (high - low), 1e-3F, 1 - 1e-3F);
  return {index - first, (Float(index - first) + within) / Float(count), Float(count) * (high - low)};
}

/// From a density over the image.
template <class Float>
inline Float per_solid_angle(Float density, Vector3<Float> direction) {
  const Float sine = sqrt(square(direction.x) + square(direction.y));
  return select(sine > 0, density / (Float(2 * pi * pi) * sine), 0);
}

}  // namespace sky_sampling

/// By brightness. The environment must be one that `is_sampled`.
template <class Float>
inline EnvironmentSample<Float> sample(const Environment& sky, Vector2<Float> u) {
  const Basis3<Float> frame = cast<Float>(sky.frame);
  if (sky.disc > 0)
    return {frame.to_world(uniform_cone(u, Float(sky.disc))), cast<Float>(sky.color), Float(1 / (2 * pi * sky.disc))};
  const auto row = sky_sampling::find_cell(sky.row_sums.data(), 0, sky.image.height, u.y);
  const auto column = sky_sampling::find_cell(sky.column_sums.data(), row.index * (sky.image.width + 1),
                                              sky.image.width, u.x);
  const Vector2<Float> uv{column.position, row.position};
  const SkyPoint<Float> point{direction_at(uv), uv};
  return {frame.to_world(point.direction), radiance(sky, point),
          sky_sampling::per_solid_angle(row.density * column.density, point.direction)};
}

template <class Float>
inline Float pdf(const Environment& sky, const SkyPoint<Float>& point) {
  using Int = IntOf<Float>;
  if (sky.disc > 0) return select(point.is_on_disc(sky), Float(1 / (2 * pi * sky.disc)), 0);
  if (!sky.is_sampled()) return 0;
  const auto cell_of = [](Float x, int count) { return clamp(Int(x * Float(count)), 0, count - 1); };
  const auto density = [](std::span<const float> sums, Int index, int count) {
    const auto [low, high] = gather_pair(sums.data(), index);
    return Float(count) * (high - low);
  };
  const auto [width, height] = std::pair(sky.image.width, sky.image.height);
  const Int row = cell_of(point.uv.y, height);
  return sky_sampling::per_solid_angle(
      density(sky.row_sums, row, height) *
          density(sky.column_sums, row * (width + 1) + cell_of(point.uv.x, width), width),
      point.direction);
}

}  // namespace lancer::kernel

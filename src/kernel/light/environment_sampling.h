#pragma once

#include "kernel/light/environment.h"

namespace lancer::kernel {

template <class Float>
struct EnvironmentValue {
  Spectrum<Float> radiance;
  Float pdf = 0;  ///< Per solid angle.
};

template <class Float>
struct EnvironmentSample {
  Vector3<Float> direction;  ///< In the world.
  EnvironmentValue<Float> value;
};

/// Scattered rays find the even part of a sky well enough, so light samples favour what stands out
/// of it (Karlík et al., "MIS Compensation", 2019).
template <class Float>
inline Float sampling_weight(Float brightness, float mean_brightness) {
  return max(brightness - mean_brightness, 0.25F * brightness);
}

template <class Float>
inline EnvironmentValue<Float> eval(const Environment& sky, const SkyPoint<Float>& point) {
  using Int = IntOf<Float>;
  if (sky.is_disc())
    return {radiance(sky, point),
            select(point.is_on_disc(sky), 1 / (Float(2 * pi) * Float(sky.disc)), 0)};
  if (!sky.is_sampled()) return {radiance(sky, point)};
  const auto [color, density] =
      interpolate(sky.image, place_in_sky(sky.image, point.uv), [&](Int column, Int row) {
        const Spectrum<Float> found = sky_texel(sky.image, column, row);
        return SpectrumAlpha<Float>{found, sampling_weight(average(found), sky.mean_brightness) *
                                               gather(sky.row_scales.data(), row)};
      });
  const Float sine = sqrt(square(point.direction.x) + square(point.direction.y));
  return {cast<Float>(sky.color) * color,
          select(sine > 0, density / (Float(2 * pi * pi) * sine), 0)};
}

/// A texel is picked, and then a point of the tent
/// over which filtering spreads it. So the density follows even a sun of one texel exactly.
template <class Float>
inline SkyPoint<Float> sample_image(const Environment& sky, Vector2<Float> u) {
  const auto spread = [](const DistributionSample<Float>& picked, int size) {
    return (Float(picked.cell) + 0.5F + sample_tent(picked.within)) * (1.0F / size);
  };
  const auto row = sky.rows.sample(0, u.y);
  const Float v = abs(spread(row, sky.image.height));  // What spills over a pole is folded back.
  const Vector2<Float> uv{wrap_unit(spread(sky.columns.sample(row.cell, u.x), sky.image.width)),
                          min(v, 2 - v)};
  return {direction_at(uv), uv};
}

/// The environment must be one that `is_sampled`.
template <class Float>
inline EnvironmentSample<Float> sample(const Environment& sky, Vector2<Float> u) {
  const Basis3<Float> frame = cast<Float>(sky.frame);
  if (sky.is_disc())
    return {frame.to_world(uniform_cone(u, Float(sky.disc))),
            {cast<Float>(sky.color), 1 / (Float(2 * pi) * Float(sky.disc))}};
  const SkyPoint<Float> point = sample_image(sky, u);
  return {frame.to_world(point.direction), eval(sky, point)};
}

}  // namespace lancer::kernel

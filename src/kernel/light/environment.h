#pragma once

#include <algorithm>
#include <span>

#include "kernel/texture/texture.h"
#include "math/warp.h"

namespace lancer::kernel {

/// Light from infinitely far, as a latitude-longitude image. Its top row is the frame's +Z, and its
/// middle is +X.
struct Environment {
  TextureMap image;
  TextureMap irradiance;  ///< For classic mode: what a white surface with each normal shows.
  Rgb color = white;
  Basis frame;
  /// Running sums that end in 1: over the rows, and along each row. Each starts with a 0.
  std::span<const float> row_sums, column_sums;
  /// If not 0 there is no image, only an even disc around +Z: 1 - the cosine of its radius.
  double disc = 0;

  /// One that is nearly even is left to scattered rays.
  constexpr bool is_sampled() const { return disc > 0 || !row_sums.empty(); }
};

struct LightSample {
  Vec3 direction;
  double t_max = infinity;  ///< For the shadow ray.
  Rgb radiance;
  double pdf = 0;  ///< Per solid angle; 0 if there is no sample.
};

inline Vec2 latitude_longitude(Vec3 d) {
  return {0.5 - turn_of({d.x, d.y}), 2 * turn_of({d.z, std::sqrt(square(d.x) + square(d.y))})};
}

inline Vec3 direction_at(Vec2 uv) {
  const Vec2 around = circle_point(uv.x);
  const Vec2 down = circle_point(uv.y / 2);
  return {-around.x * down.y, around.y * down.y, down.x};
}

/// The rows do not wrap from one pole to the other.
inline Rgb look_up_sky(const TextureMap& image, Vec2 uv) {
  const double half_row = 0.5 / image.height;
  return max(black, look_up(image, {uv.x, std::clamp(uv.y, half_row, 1 - half_row)}).rgb);
}

inline Rgb white_surface_color(const Environment& sky, Vec3 normal) {
  return sky.color * look_up_sky(sky.irradiance, latitude_longitude(sky.frame.to_local(normal)));
}

/// A direction in an environment's own frame, and where its image shows it. Making one starts to
/// fetch what will be read there.
struct SkyPoint {
  Vec3 direction;
  Vec2 uv;
};

inline int cell_of(double x, int count) {
  return std::clamp(static_cast<int>(x * count), 0, count - 1);
}

inline std::span<const float> sums_of_row(const Environment& sky, double v) {
  const size_t count = sky.image.width + 1;
  return sky.column_sums.subspan(cell_of(v, sky.image.height) * count, count);
}

inline SkyPoint locate(const Environment& sky, Vec3 world_direction) {
  const Vec3 direction = sky.frame.to_local(world_direction);
  if (sky.disc > 0) return {direction};
  const Vec2 uv = latitude_longitude(direction);
  prefetch(sky.image, uv);
  if (sky.is_sampled()) __builtin_prefetch(&sums_of_row(sky, uv.y)[cell_of(uv.x, sky.image.width)]);
  return {direction, uv};
}

inline Rgb radiance(const Environment& sky, const SkyPoint& point) {
  if (sky.disc > 0) return point.direction.z >= 1 - sky.disc ? sky.color : black;
  return sky.color * look_up_sky(sky.image, point.uv);
}

inline Rgb radiance(const Environment& sky, Vec3 direction) {
  return radiance(sky, locate(sky, direction));
}

inline double pdf(const Environment& sky, const SkyPoint& point) {
  if (sky.disc > 0) return point.direction.z >= 1 - sky.disc ? 1 / (2 * pi * sky.disc) : 0;
  if (!sky.is_sampled()) return 0;
  const auto density = [](std::span<const float> sums, double x) {
    const int count = static_cast<int>(sums.size()) - 1;
    return count * double{sums[cell_of(x, count) + 1] - sums[cell_of(x, count)]};
  };
  const double sine = std::sqrt(square(point.direction.x) + square(point.direction.y));
  return sine > 0 ? density(sky.row_sums, point.uv.y) *
                        density(sums_of_row(sky, point.uv.y), point.uv.x) / (2 * pi * pi * sine)
                  : 0;
}

}  // namespace lancer::kernel

#pragma once

#include <algorithm>
#include <span>

#include "kernel/materials/texture.h"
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
  double reach = infinity;  ///< For the shadow ray.
  Rgb radiance;
  double pdf = 0;  ///< Per solid angle; 0 if there is no sample.
};

inline Vec2 latitude_longitude(Vec3 d) {
  return {0.5 - std::atan2(d.y, d.x) / (2 * pi), std::acos(std::clamp(d.z, -1.0, 1.0)) / pi};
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

inline bool is_in_disc(const Environment& sky, Vec3 direction) {
  return dot(direction, sky.frame.z) > 1 - sky.disc;
}

inline Rgb radiance(const Environment& sky, Vec3 direction) {
  if (sky.disc > 0) return is_in_disc(sky, direction) ? sky.color : black;
  return sky.color * look_up_sky(sky.image, latitude_longitude(sky.frame.to_local(direction)));
}

inline Rgb white_surface_color(const Environment& sky, Vec3 normal) {
  return sky.color * look_up_sky(sky.irradiance, latitude_longitude(sky.frame.to_local(normal)));
}

inline std::span<const float> sums_of_row(const Environment& sky, int row) {
  return sky.column_sums.subspan(static_cast<size_t>(row) * (sky.image.width + 1),
                                 sky.image.width + 1);
}

inline double texel_pdf(const Environment& sky, int column, int row, double sine) {
  const auto columns = sums_of_row(sky, row);
  const double chance =
      double{sky.row_sums[row + 1] - sky.row_sums[row]} * (columns[column + 1] - columns[column]);
  return sine > 0 ? chance * sky.image.width * sky.image.height / (2 * pi * pi * sine) : 0;
}

inline double pdf(const Environment& sky, Vec3 direction) {
  if (sky.disc > 0) return is_in_disc(sky, direction) ? 1 / (2 * pi * sky.disc) : 0;
  if (!sky.is_sampled()) return 0;
  const Vec3 d = sky.frame.to_local(direction);
  const Vec2 uv = latitude_longitude(d);
  const auto index = [](double x, int count) {
    return std::min(static_cast<int>(x * count), count - 1);
  };
  return texel_pdf(sky, index(uv.x, sky.image.width), index(uv.y, sky.image.height),
                   std::sqrt(square(d.x) + square(d.y)));
}

/// The first half of sampling, after which the texel is on its way from memory.
struct SkyTexel {
  Vec2 uv;
  int column = 0, row = 0;
};

inline SkyTexel choose_texel(const Environment& sky, Vec2 u) {
  if (sky.disc > 0) return {u};
  // A binary search with no branch, so that those of several paths overlap.
  const auto invert = [](std::span<const float> sums, double x) {
    size_t i = 0;
    for (size_t count = sums.size() - 1; count > 1; count -= count / 2)
      i += static_cast<size_t>(sums[i + count / 2] <= x) * (count / 2);
    return std::pair{static_cast<int>(i),
                     static_cast<double>(i) + (x - sums[i]) / (sums[i + 1] - sums[i])};
  };
  const auto [row, y] = invert(sky.row_sums, u.y);
  const auto [column, x] = invert(sums_of_row(sky, row), u.x);
  const Vec2 uv{x / sky.image.width, y / sky.image.height};
  prefetch(sky.image, uv);
  return {uv, column, row};
}

inline LightSample sample(const Environment& sky, const SkyTexel& texel) {
  if (sky.disc > 0)
    return {sky.frame.to_world(uniform_cone(texel.uv, sky.disc)), infinity, sky.color,
            1 / (2 * pi * sky.disc)};
  const Vec3 d = direction_at(texel.uv);
  return {sky.frame.to_world(d), infinity, sky.color * look_up_sky(sky.image, texel.uv),
          texel_pdf(sky, texel.column, texel.row, std::sqrt(square(d.x) + square(d.y)))};
}

}  // namespace lancer::kernel

#pragma once

#include "kernel/sampler/distributions.h"
#include "kernel/texture/texture.h"
#include "math/warp.h"

namespace lancer::kernel {

/// Light from infinitely far, as a latitude-longitude image. Its top row is the frame's +Z, and its
/// middle is +X.
struct Environment {
  TextureMap image;
  /// What a white surface with each normal shows. Path mode only has it for the studio's room.
  TextureMap irradiance;
  Rgb color = white;
  Basis frame;
  Distributions rows, columns;  ///< One over the rows, and one along each.
  float mean_brightness = 0;
  std::span<const float> row_scales;  ///< From a texel's `sampling_weight` to its density.
  /// If not 0 there is no image, only an even disc around +Z: 1 - the cosine of its radius.
  double disc = 0;

  constexpr bool is_disc() const { return is_positive(disc); }
  /// The studio's room is left to scattered rays.
  constexpr bool is_sampled() const { return is_disc() || !rows.sums.empty(); }
};

/// One of a list of samples of all the environments. Any aligned run of a power of two is
/// stratified.
struct SkyDirection {
  Vec3 direction;
  Rgb weight;  ///< In proportion to the radiance over the density.
};

template <class T = double>
inline Vector2<T> latitude_longitude(Vector3<T> d) {
  return {0.5F - turn_of<T>({d.x, d.y}), 2 * turn_of<T>({d.z, sqrt(square(d.x) + square(d.y))})};
}

template <class T = double>
inline Vector3<T> direction_at(Vector2<T> uv) {
  const Vector2<T> around = circle_point(uv.x);
  const Vector2<T> down = circle_point(0.5F * uv.y);
  return {-around.x * down.y, around.y * down.y, down.x};
}

/// In texels. The rows do not wrap from one pole to the other.
template <class T>
inline Vector2<T> place_in_sky(const TextureMap& image, Vector2<T> uv) {
  return {wrapped(uv.x, image.width, Wrap::repeat), wrapped(uv.y, image.height, Wrap::clamp)};
}

template <class Int>
inline Spectrum<FloatOf<Int>> sky_texel(const TextureMap& image, Int column, Int row) {
  return max({}, texel(image, row * image.width + column).rgb);
}

template <class T = double>
inline Spectrum<FloatOf<T>> look_up_sky(const TextureMap& image, Vector2<T> uv) {
  return interpolate(image, place_in_sky(image, uv),
                     [&](IntOf<T> column, IntOf<T> row) { return sky_texel(image, column, row); });
}

inline Rgb white_surface_color(const Environment& sky, Vec3 normal) {
  return sky.color * look_up_sky(sky.irradiance, latitude_longitude(sky.frame.to_local(normal)));
}

/// A direction in an environment's own frame, and where its image shows it.
template <class T>
struct SkyPoint {
  Vector3<T> direction;
  Vector2<T> uv;

  /// By the chord, which unlike the cosine keeps its digits for a small sun.
  Mask<T> is_on_disc(const Environment& sky) const {
    return length_squared(direction - Vector3<T>{0, 0, 1}) <= 2 * T(sky.disc);
  }
};

template <class T>
inline SkyPoint<T> locate(const Environment& sky, Vector3<T> world_direction) {
  const Vector3<T> direction = cast<T>(sky.frame).to_local(world_direction);
  return {direction, sky.is_disc() ? Vector2<T>{} : latitude_longitude(direction)};
}

template <class T, class Float = FloatOf<T>>
inline Spectrum<Float> radiance(const Environment& sky, const SkyPoint<T>& point) {
  if (sky.is_disc()) return select(point.is_on_disc(sky), cast<Float>(sky.color), {});
  return cast<Float>(sky.color) * look_up_sky(sky.image, point.uv);
}

/// The studio's room for a ray that was scattered with this density, from a surface with this
/// normal. Gloss shows its panels. A diffuse bounce sees only their mean, which gives the same
/// light in the open and no noise: a crude form of Křivánek and Colbert's filtered importance
/// sampling (2008).
template <class Float>
inline Spectrum<Float> filtered_room(const Environment& room, const Spectrum<Float>& sharp,
                                     Vector3<Float> normal, Float pdf) {
  // A cosine lobe never passes 1/π.
  constexpr float diffuse_pdf = 0.33F, glossy_pdf = 0.8F;
  const Mask<Float> is_wide = pdf > 0 && pdf < glossy_pdf && length_squared(normal) > 0;
  if (!any(is_wide)) return sharp;
  const Vector3<Float> facing = select(is_wide, normal, Vector3<Float>{0, 0, 1});
  const Spectrum<Float> mean =
      cast<Float>(room.color) * look_up_sky(room.irradiance, locate(room, facing).uv);
  const Float sharpness = max((pdf - diffuse_pdf) * (1 / (glossy_pdf - diffuse_pdf)), 0);
  return select(is_wide, mix(mean, sharp, sharpness), sharp);
}

inline Rgb radiance(const Environment& sky, Vec3 direction) {
  return radiance(sky, locate(sky, direction));
}

}  // namespace lancer::kernel

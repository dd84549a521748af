#pragma once

#include "kernel/geometry/shapes/shape.h"
#include "kinds/kinds.h"
#include "math/color.h"

namespace lancer::kernel {

/// An image and how it is laid on a surface. v = 0 is its top row.
struct TextureMap {
  /// Straight RGBA, in one of the two.
  const uint8_t* bytes = nullptr;
  const float* floats = nullptr;
  int width = 0, height = 0;
  /// Turns a colour byte into its value.
  const float* byte_values = nullptr;
  Vec2 tile{1, 1};
  Vec2 origin;      ///< The (u, v) at which a tile starts.
  Vec2 turn{1, 0};  ///< The cosine and sine of its angle.
  Wrap wrap_u = Wrap::repeat, wrap_v = Wrap::repeat;
  uint8_t uv_set = 0;
  TextureMode mode = TextureMode::modulate;
  bool linear_filter = false;
  bool floats_are_srgb = false;
  bool has_alpha = false;
  bool has_bump_height = false;
  bool height_is_in_world = false, height_is_in_uv = false;  ///< Or else in the object's units.
  double bump_height = 0;
  float strength = 1;  ///< Of a normal map or a bump map.
};

/// `x` and `y` may be up to one image outside.
inline Rgba texel(const TextureMap& map, int x, int y) {
  const auto wrap = [](int i, int size) { return i < 0 ? i + size : i - (i >= size ? size : 0); };
  const int64_t at = 4 * (int64_t{wrap(y, map.height)} * map.width + wrap(x, map.width));
  if (map.bytes == nullptr) {
    const auto value = [&](int channel) {
      return map.floats_are_srgb ? linear_from_srgb(map.floats[at + channel])
                                 : map.floats[at + channel];
    };
    return {{value(0), value(1), value(2)}, map.floats[at + 3]};
  }
  const auto value = [&](int channel) { return map.byte_values[map.bytes[at + channel]]; };
  return {{value(0), value(1), value(2)}, static_cast<float>(map.bytes[at + 3]) / 255};
}

/// From 0 to 1 across the image.
inline Vec2 tile_coordinates(const TextureMap& map, Vec2 uv) {
  const Vec2 p{(uv.x - map.origin.x) / map.tile.x, (uv.y - map.origin.y) / map.tile.y};
  return {map.turn.x * p.x + map.turn.y * p.y, map.turn.x * p.y - map.turn.y * p.x};
}

/// From a tile coordinate to texels. Unless it repeats, it stops at the centres of the last ones.
inline double wrapped(double coordinate, int size, Wrap wrap) {
  if (wrap == Wrap::repeat) return wrap_unit(coordinate) * size;
  if (wrap == Wrap::mirror) coordinate = 1 - std::abs(2 * wrap_unit(coordinate / 2) - 1);
  return std::min(std::max(0.5, coordinate * size), size - 0.5);
}

inline Rgba look_up(const TextureMap& map, Vec2 uv) {
  const Vec2 in_tile = tile_coordinates(map, uv);
  const double x = wrapped(in_tile.x, map.width, map.wrap_u);
  const double y = wrapped(in_tile.y, map.height, map.wrap_v);
  if (!map.linear_filter) return texel(map, static_cast<int>(x), static_cast<int>(y));
  const Vec2 corner{std::floor(x - 0.5), std::floor(y - 0.5)};
  const auto row = [&](int j) {
    const int i = static_cast<int>(corner.x);
    return mix(texel(map, i, j), texel(map, i + 1, j), x - 0.5 - corner.x);
  };
  const int top = static_cast<int>(corner.y);
  return mix(row(top), row(top + 1), y - 0.5 - corner.y);
}

/// Starts to fetch what `look_up` will read.
inline void prefetch(const TextureMap& map, Vec2 uv) {
  const Vec2 in_tile = tile_coordinates(map, uv);
  const auto x = static_cast<int64_t>(wrapped(in_tile.x, map.width, map.wrap_u));
  const double y = wrapped(in_tile.y, map.height, map.wrap_v);
  for (const double row : {y - 0.5, std::min(y + 0.5, map.height - 0.5)}) {
    const int64_t at = 4 * (static_cast<int64_t>(row) * map.width + x);
    __builtin_prefetch(map.bytes == nullptr ? static_cast<const void*>(map.floats + at)
                                            : map.bytes + at);
  }
}

inline Rgb textured(const TextureMap& map, Vec2 uv, Rgb color) {
  const Rgba found = look_up(map, uv);
  switch (map.mode) {
    case TextureMode::modulate:
      return found.rgb * color;
    case TextureMode::replace:
      return found.rgb;
    default:
      return mix(color, found.rgb, found.alpha);
  }
}

/// The normal of the surface once raised by the image (Blinn, 1978, in the form of Mikkelsen's
/// surface gradient, 2010). `chart` is in world space, and `scale` takes the object's lengths
/// there.
inline Vec3 bumped(const TextureMap& map, Parameterization chart, Vec3 normal, double scale) {
  if (map.height_is_in_world || map.height_is_in_uv) scale = 1;
  if (map.height_is_in_uv)
    chart = {chart.uv, normalize_or(chart.dpdu, {}), normalize_or(chart.dpdv, {})};
  const double area = dot(cross(chart.dpdu, chart.dpdv), normal);
  if (area == 0) return normal;
  const double tile_side = std::sqrt(std::abs(area * map.tile.x * map.tile.y));
  const double height = map.has_bump_height ? scale * map.bump_height : 0.01 * tile_side;
  const auto rise = [&](Vec2 step) {
    return 0.5 * height * map.strength *
           (average(look_up(map, chart.uv + step).rgb) -
            average(look_up(map, chart.uv - step).rgb));
  };
  const Vec2 step{map.tile.x / map.width, map.tile.y / map.height};
  const Vec3 gradient = (rise({step.x, 0}) / step.x * cross(chart.dpdv, normal) +
                         rise({0, step.y}) / step.y * cross(normal, chart.dpdu)) /
                        area;
  return normalize(normal - gradient);
}

/// Its x is to the image's right, its y is to the image's top, and its z is the normal.
inline Basis tangent_frame(const TextureMap& map, const Parameterization& chart, Vec3 normal) {
  const Vec3 across = map.tile.x * chart.dpdu;
  const Vec3 down = map.tile.y * chart.dpdv;
  const Vec3 to_right = map.turn.x * across + map.turn.y * down;
  const Vec3 right = normalize_or(to_right - dot(to_right, normal) * normal, {});
  Vec3 up = cross(normal, right);
  if (dot(up, map.turn.x * down - map.turn.y * across) > 0) up = -up;
  return {right, up, normal};
}

/// The normal that a tangent-space map gives.
inline Vec3 mapped_normal(const TextureMap& map, Vec2 uv, const Basis& frame) {
  const Rgb found = 2 * look_up(map, uv).rgb - white;
  return normalize_or(
      frame.to_world({map.strength * found.r, map.strength * found.g, std::max(found.b, 1e-3F)}),
      frame.z);
}

}  // namespace lancer::kernel

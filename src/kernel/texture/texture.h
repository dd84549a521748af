#pragma once

#include "kernel/geometry/shapes/shape.h"
#include "kinds/kinds.h"
#include "math/color.h"
#include "math/lanes.h"

namespace lancer::kernel {

/// The axes of the ellipse that a ray covers in (u, v).
template <class Float>
struct Footprint {
  Vector2<Float> a, b;
};

/// A colour, times the value of the node before if it has one.
struct TextureInput {
  Rgb color;
  bool has_node = false;
};

struct RampStop {
  float position = 0;
  Rgb color;
};

/// Each level of a graph may leave two values waiting.
inline constexpr int max_texture_stack = 20;

/// A node of a graph of textures, and how it is laid on a surface. v = 0 is an image's top row.
struct TextureMap {
  /// Straight RGBA, in one of the two, unless the image is only in its mip-map. Or a grid's cells.
  const uint8_t* bytes = nullptr;
  const float* floats = nullptr;
  int width = 0, height = 0;
  const float* srgb_values = nullptr;  ///< Of each byte, if the bytes are sRGB.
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
  HeightUnit height_unit = HeightUnit::object;
  double bump_height = 0;
  float strength = 1;  ///< Of a normal map or a bump map.

  const void* mip_map = nullptr;  ///< For `fetch_quad`.
  int max_level = 0;
  float cutoff = 0;  ///< If above 0, a look-up's alpha is the share of the texels that reach this.
  bool has_bytes = false;
  bool filters_anisotropically = false;

  Pattern pattern = Pattern::image;
  TextureSpace space = TextureSpace::uv;
  TextureChannel channel = TextureChannel::all;
  /// It and the nodes under it, in `Scene::texture_steps`. Inputs come first, in this order.
  uint32_t first_step = 0, step_count = 0;
  TextureInput first, second, amount;
  uint32_t first_stop = 0, stop_count = 0;
  int octaves = 1;
  float distortion = 1;
  int depth = 0;  ///< Of a grid.
  bool grid_fades = false;
  Affine pattern_from_space;

  bool is_plain_image() const {
    return pattern == Pattern::image && space == TextureSpace::uv &&
           channel == TextureChannel::all && mip_map == nullptr;
  }
};

template <class Float>
inline SpectrumAlpha<Float> decoded(const TextureMap& map, SpectrumAlpha<Float> found) {
  for_each_lane(Mask<Float>(map.floats_are_srgb),
                [&](int i) { set_lane(found.rgb, i, linear_from_srgb(lane(found.rgb, i))); });
  return found;
}

template <class UInt, class Float = FloatOf<UInt>>
  requires std::is_same_v<UInt, UIntOf<UInt>>
inline SpectrumAlpha<Float> decoded(const TextureMap& map, UInt bytes) {
  const auto byte = [&](int channel) { return IntOf<UInt>(bytes >> 8 * channel & 255U); };
  const auto value = [&](int channel) {
    return map.srgb_values != nullptr ? gather(map.srgb_values, byte(channel))
                                      : Float(byte(channel)) / 255;
  };
  return {{value(0), value(1), value(2)}, Float(byte(3)) / 255};
}

template <class Int, class Float = FloatOf<Int>>
inline SpectrumAlpha<Float> texel(const TextureMap& map, Int index) {
  return map.bytes == nullptr
             ? decoded(map, gather(reinterpret_cast<const Rgba*>(map.floats), index))
             : decoded(map, gather(reinterpret_cast<const uint32_t*>(map.bytes), index));
}

/// From a step in (u, v) to one in tiles.
template <class T>
inline Vector2<T> tile_offset(const TextureMap& map, Vector2<T> step) {
  const Vector2<T> p{step.x / T(map.tile.x), step.y / T(map.tile.y)};
  const Vector2<T> turn = cast<T>(map.turn);
  return {turn.x * p.x + turn.y * p.y, turn.x * p.y - turn.y * p.x};
}

/// From 0 to 1 across the image.
template <class T = double>
inline Vector2<T> tile_coordinates(const TextureMap& map, Vector2<T> uv) {
  // By their bits, since most GPUs are slow even to compare doubles.
  const auto is = [](Vec2 a, Vec2 b) {
    const auto bits = [](double x) { return std::bit_cast<uint64_t>(x); };
    return bits(a.x) == bits(b.x) && bits(a.y) == bits(b.y);
  };
  if (is(map.tile, {1, 1}) && is(map.origin, {}) && is(map.turn, {1, 0})) return uv;
  return tile_offset(map, uv - cast<T>(map.origin));
}

/// From a tile coordinate to texels. Unless it repeats, it stops at the centres of the last ones.
template <class T>
inline T wrapped(T coordinate, std::type_identity_t<T> size, Wrap wrap) {
  if (wrap == Wrap::repeat) return wrap_unit(coordinate) * size;
  if (wrap == Wrap::mirror) coordinate = 1 - abs(2 * wrap_unit(0.5F * coordinate) - 1);
  return clamp(coordinate * size, 0.5F, size - 0.5F);
}

/// Bilinear filtering of `value_at(column, row)`, at a place in texels.
template <class T, class ValueAt>
inline auto interpolate(const TextureMap& map, Vector2<T> place, ValueAt value_at) {
  using Int = IntOf<T>;
  struct Neighbours {
    Int first, second;
    FloatOf<T> share;
  };
  const auto around = [](T coordinate, int size) {
    const T corner = floor(coordinate - 0.5F);
    const auto first = Int(corner);
    return Neighbours{select(first < 0, size - 1, first), select(first + 1 < size, first + 1, 0),
                      FloatOf<T>(coordinate - 0.5F - corner)};
  };
  const Neighbours columns = around(place.x, map.width);
  const Neighbours rows = around(place.y, map.height);
  const auto along = [&](Int row) {
    return mix(value_at(columns.first, row), value_at(columns.second, row), columns.share);
  };
  return mix(along(rows.first), along(rows.second), rows.share);
}

template <class T = double, class Float = FloatOf<T>>
inline SpectrumAlpha<Float> look_up(const TextureMap& map, Vector2<T> uv) {
  using Int = IntOf<T>;
  const Vector2<T> in_tile = tile_coordinates(map, uv);
  const T x = wrapped(in_tile.x, map.width, map.wrap_u);
  const T y = wrapped(in_tile.y, map.height, map.wrap_v);
  const auto texel_at = [&](Int column, Int row) { return texel(map, row * map.width + column); };
  if (map.linear_filter) return interpolate<T>(map, {x, y}, texel_at);
  return texel_at(min(Int(x), map.width - 1), min(Int(y), map.height - 1));
}

/// What a map makes of a colour.
template <class Float>
inline Spectrum<Float> textured(const TextureMap& map, SpectrumAlpha<Float> found,
                                Spectrum<Float> color) {
  switch (map.mode) {
    case TextureMode::modulate:
      return found.rgb * color;
    case TextureMode::replace:
      return found.rgb;
    case TextureMode::blend:
      break;
  }
  return mix(color, found.rgb, found.alpha);
}

}  // namespace lancer::kernel

#pragma once

#include "kernel/texture/texture.h"
#include "math/fast_power.h"

// Williams, "Pyramidal Parametrics" (1983).

namespace lancer::kernel {
/// Copies out two texels by two of a mip-map, which wrap at the edges. Each device defines it: the
/// CPU may first have to load them.
void fetch_quad(const TextureMap& map, int level, int x, int y, void* quad);

namespace mip_mapping {

template <class Texel, class Int>
inline auto fetch_quads(const TextureMap& map, Int level, Vector2<Int> corner, Mask<Int> active) {
  Like<Int, std::array<Texel, 4>> quads{};
  for_each_lane(active, [&](int i) {
    std::array<Texel, 4> quad;
    fetch_quad(map, lane(level, i), lane(corner.x, i), lane(corner.y, i), quad.data());
    set_lane(quads, i, quad);
  });
  return quads;
}

template <class Real, class Float = FloatOf<Real>>
[[gnu::noinline, gnu::flatten]] SpectrumAlpha<Float> at_level(const TextureMap& map,
                                                              const Vector2<Real>& in_tile,
                                                              const IntOf<Real>& level,
                                                              Mask<Real> active) {
  using Int = IntOf<Real>;
  const auto shrink = Real(std::bit_cast<Float>((127 - level) << 23));
  const auto along = [&](Real coordinate, int full_size, Wrap wrap) {
    const Real size = -floor(-shrink * full_size);
    const Real place = wrapped(coordinate, size, wrap) - 0.5F;
    const Real corner = floor(place);
    const auto share = Float(place - corner);
    return std::pair(Int(select(corner >= 0, corner, size - 1)),
                     map.linear_filter ? share : select(level == 0, floor(share + 0.5F), share));
  };
  const auto [x, across] = along(in_tile.x, map.width, map.wrap_u);
  const auto [y, down] = along(in_tile.y, map.height, map.wrap_v);
  const auto blended = [&](const auto& quad) {
    return mix(mix(decoded(map, quad[0]), decoded(map, quad[1]), across),
               mix(decoded(map, quad[2]), decoded(map, quad[3]), across), down);
  };
  SpectrumAlpha<Float> found = map.has_bytes
                                   ? blended(fetch_quads<uint32_t, Int>(map, level, {x, y}, active))
                                   : blended(fetch_quads<Rgba, Int>(map, level, {x, y}, active));
  if (map.cutoff > 0) {
    // Coarser levels hold the share that is over the cutoff, so thin leaves do not vanish.
    const Float alpha = map.has_alpha ? found.alpha : average(found.rgb);
    found.alpha = select(level == 0, select(alpha >= map.cutoff, Float(1), 0), alpha);
  }
  return found;
}

}  // namespace mip_mapping

/// An image's mean over a footprint.
template <class Real, class Float = FloatOf<Real>>
inline SpectrumAlpha<Float> look_up(const TextureMap& map, Vector2<Real> uv,
                                    const Footprint<Float>& footprint, Mask<Real> active) {
  using Int = IntOf<Real>;
  if (map.mip_map == nullptr) return look_up(map, select(active, uv, {}));
  const Vector2<Real> centre = tile_coordinates(map, uv);
  const auto in_texels = [&](Vector2<Float> axis) {
    const Vector2<Float> step = tile_offset(map, axis);
    return Vector3<Float>{step.x * Float(map.width), step.y * Float(map.height), 0};
  };
  const Vector3<Float> a = in_texels(footprint.a);
  const Vector3<Float> b = in_texels(footprint.b);
  const Float major = max(max(length(a), length(b)), 1e-9F);
  const Float minor = abs(cross(a, b).z) / major;
  const auto level_of = [&](Float width) {
    return min(fast_log2(select(width > 1, min(width, 1e9F), 1)), Float(map.max_level));
  };
  // Many samples fill out the length of a footprint by themselves.
  if (!map.filters_anisotropically)
    return mip_mapping::at_level(map, centre, Int(floor(level_of(minor) + 0.5F)), active);

  // Trilinear taps along it (McCormack et al., "Feline", 1999, with even weights).
  constexpr float max_taps = 16, tent_to_box = 0.7F;
  const Float taps = select(major > 1, -floor(-min(major / max(minor, 1), max_taps)), 1);
  const Float level = level_of(tent_to_box * max(minor, major / taps));
  const Float coarser = level - floor(level);
  const Vector2<Float> axis =
      tile_offset(map, select(length_squared(a) > length_squared(b), footprint.a, footprint.b));
  SpectrumAlpha<Float> mean;
  for (int tap = 0; any(active && taps > tap); ++tap) {
    const Mask<Real> takes = active && taps > tap;
    const Vector2<Real> place = centre + cast<Real>(((tap + 0.5F) / taps - 0.5F) * axis);
    SpectrumAlpha<Float> found = mip_mapping::at_level(map, place, Int(level), takes);
    if (any(coarser > 0))
      found = mix(found, mip_mapping::at_level(map, place, Int(level) + 1, takes && coarser > 0),
                  coarser);
    mean = mix(mean, found, select(takes, Float(1.0F / (tap + 1)), 0));
  }
  return mean;
}

}  // namespace lancer::kernel

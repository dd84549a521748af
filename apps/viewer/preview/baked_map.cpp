#include "preview/baked_map.h"

#include "kernel/texture/texture_graph.h"

namespace lancer::viewer {

bool needs_baking(const kernel::TextureMap& map) {
  return map.pattern != Pattern::image || map.space != TextureSpace::uv ||
         map.channel != TextureChannel::all || (map.bytes == nullptr && map.floats == nullptr);
}

double baked_tiles(const kernel::TextureMap& map) {
  return map.pattern >= Pattern::checker && map.pattern <= Pattern::marble ? 8 : 1;
}

Image bake(const kernel::Scene& scene, uint32_t index) {
  const kernel::TextureMap& map = scene.maps[index];
  const bool is_flat = map.space == TextureSpace::uv;
  const int side = is_flat ? 256 : 16;
  Image baked({side, side});
  const Affine uv_from_tiles = inverse(tiles_from_uv(map));
  Rgba mean{black, 0};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const Vec3 uv = uv_from_tiles.point(baked_tiles(map) / side * Vec3{x + 0.5, y + 0.5, 0});
      const Rgba color = baked.at(x, y) = preview_color(scene, index, {uv.x, uv.y});
      const float weight = 1.0F / static_cast<float>(side * side);
      mean = {mean.rgb + weight * color.rgb, mean.alpha + weight * color.alpha};
    }
  }
  if (!is_flat) std::ranges::fill(baked.pixels(), mean);
  return baked;
}

Affine tiles_from_uv(const kernel::TextureMap& map) {
  const auto at = [&](Vec2 uv) {
    const Vec2 tile = tile_coordinates(map, uv);
    return Vec3{tile.x, tile.y, 0};
  };
  return {at({1, 0}) - at({}), at({0, 1}) - at({}), {0, 0, 1}, at({})};
}

}  // namespace lancer::viewer

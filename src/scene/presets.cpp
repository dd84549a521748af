#include "scene/presets.h"

#include "scene/extent.h"
#include "scene/patterns.h"

namespace lancer::scene {
namespace {

/// The block that the parts are cut from.
struct Block {
  Affine axes;  ///< At its centre. Its sides grow from x to z.
  Vec3 size{1, 1, 1};
};

Block block_around(const Bounds& bounds) {
  if (bounds.is_empty() || max_component(bounds.size()) == 0) return {};
  const Vec3 size = max(bounds.size(), splat(max_component(bounds.size()) / 50));
  std::array order{2, 1, 0};
  std::ranges::stable_sort(order, {}, [&](int axis) { return size[axis]; });
  return {{unit_axis(order[0]), unit_axis(order[1]), unit_axis(order[2]), bounds.center()},
          {size[order[0]], size[order[1]], size[order[2]]}};
}

/// It is white where the pattern has its first colour, so that it can multiply any other.
TextureMap figure(Pattern pattern, const Affine& frame) {
  TextureMap map = pattern_map(pattern, true);
  const Rgb light = map.first.color;
  const Rgb dark = map.second.color;
  map.first = {white};
  map.second = {{dark.r / light.r, dark.g / light.g, dark.b / light.b}};
  map.space = TextureSpace::world;
  map.frame = frame;
  return map;
}

/// A plank is sawn beside the heart of its tree and not quite along it, which arches its grain.
TextureMap grain(const Block& block) {
  return figure(Pattern::wood, block.axes *
                                   translation({-0.5 * block.size.x - 0.25 * block.size.y,
                                                0.12 * block.size.y, 0}) *
                                   rotation({0.3, 1, 0}, 0.07) * scaling(splat(block.size.y / 22)));
}

TextureMap veins(const Block& block) {
  return figure(Pattern::marble,
                block.axes * rotation({0.4, 1, 0.5}, 1) * scaling(splat(block.size.y / 2.5)));
}

void make_plain(float roughness, Material& material) {
  material.model = MaterialModel::surface;
  material.roughness = roughness;
  material.metallic = 0;
  material.refraction_index = 1.5F;
  material.reflectance.reset();
  material.transparent = material.absorption = material.scattering = black;
  material.surface_map = material.transparent_map = material.density_map = {};
  material.is_thin = false;
  material.tints_glass = true;
  material.microfacets = MicrofacetModel::ggx;
  material.layers = {};
  material.layer_maps = {};
}

void make_glass(Material& material) {
  material.transparent = white;
  // Light crosses two faces, and each tints it.
  const Rgb hue = mix(white, material.diffuse, 0.85);
  material.diffuse = {std::sqrt(hue.r), std::sqrt(hue.g), std::sqrt(hue.b)};
  material.alpha = 1;
}

void make_velvet(Material& material) {
  LayerValues<float>& layers = material.layers.edit();
  layers.specular = 0;
  const float peak = max_component(material.diffuse);
  layers.sheen = mix(peak > 0 ? (1 / std::sqrt(peak)) * material.diffuse : black, white, 0.2);
  layers.sheen_roughness = 0.5F;
  material.diffuse = 0.5F * material.diffuse;
}

void make_wax(const Block& block, Material& material) {
  LayerValues<float>& layers = material.layers.edit();
  layers.subsurface = 1;
  layers.subsurface_radius = static_cast<float>(block.size.y / 40) * Rgb{1, 0.7F, 0.5F};
}

}  // namespace

std::optional<Rgb> color_of(Preset preset) {
  if (preset != Preset::oak && preset != Preset::marble) return std::nullopt;
  return srgb_from_linear(
      pattern_map(preset == Preset::oak ? Pattern::wood : Pattern::marble, true).first.color);
}

void apply_preset(Preset preset, Description& scene, const std::set<Id<Material>>& materials) {
  constexpr std::array roughness{0.85F, 0.14F, 0.26F, 0.0F, 0.45F, 1.0F, 0.35F, 0.45F, 0.12F};
  const Block block = preset >= Preset::wax ? block_around(extent_of(scene, materials)) : Block{};
  Id<TextureMap> map;
  if (preset == Preset::oak) map = scene.texture_maps.add(grain(block));
  if (preset == Preset::marble) map = scene.texture_maps.add(veins(block));
  for (const Id<Material> id : materials) {
    Material& material = scene.materials[id];
    make_plain(roughness[static_cast<size_t>(preset)], material);
    material.color_map = map.value_or(material.color_map);
    if (preset == Preset::metal) material.metallic = 1;
    if (preset == Preset::glass) make_glass(material);
    if (preset == Preset::lacquer) material.layers.edit().clearcoat = 1;
    if (preset == Preset::velvet) make_velvet(material);
    if (preset == Preset::wax) make_wax(block, material);
  }
}

}  // namespace lancer::scene

#include "scene/presets.h"

#include "scene/extent.h"
#include "scene/figures.h"
#include "scene/patterns.h"

namespace lancer::scene {
namespace {

using enum Preset;

struct Look {
  Preset preset;
  float roughness;
  bool is_metal = false;
  std::optional<Rgb> color;  ///< In sRGB.
  bool replaces_color = false;
  double rings = 0;  ///< Across a part, if it is a wood.
};

const Look& look_of(Preset preset) {
  const auto natural = [](Pattern pattern) {
    return srgb_from_linear(pattern_map(pattern, true).first.color);
  };
  constexpr Rgb clear{0.93F, 0.98F, 0.97F};
  static const auto looks = std::to_array<Look>({
      {matte, 0.85F},
      {glossy, 0.14F},
      {metal, 0.17F, true, grey(0.88F)},
      {glass, 0, false, clear},
      {lacquer, 0.45F},
      {velvet, 1},
      {wax, 0.35F},
      {oak, 0.45F, false, natural(Pattern::wood), true, 22},
      {marble, 0.12F, false, natural(Pattern::marble), true},
      {walnut, 0.38F, false, Rgb{0.47F, 0.33F, 0.23F}, true, 17},
      {pine, 0.5F, false, Rgb{0.89F, 0.76F, 0.56F}, true, 11},
      {cherry, 0.35F, false, Rgb{0.68F, 0.40F, 0.25F}, true, 30},
      {brushed, 0.24F, true, grey(0.86F)},
      {cast, 0.5F, true, Rgb{0.62F, 0.63F, 0.65F}},
      {anodised, 0.36F, true, Rgb{0.2F, 0.42F, 0.78F}},
      {rubber, 0.62F, false, grey(0.15F)},
      {resin, 0.22F},
      {frosted, 0.36F, false, clear},
      {printed, 0.36F},
  });
  return *std::ranges::find(looks, preset, &Look::preset);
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

/// No metal reflects all of one channel, or much of two and none of the third, as CSS's gold would.
/// Its hollows would glow red.
void make_bare_metal(Material& material) {
  constexpr float best_mirror = 0.9F, least_share = 0.3F;
  const auto [r, g, b] = material.diffuse;
  const float middle = std::clamp(b, std::min(r, g), std::max(r, g));
  material.diffuse = (best_mirror / std::max({r, g, b, best_mirror})) *
                     max(material.diffuse, grey(least_share * middle));
}

void make_velvet(Material& material) {
  LayerValues<float>& layers = material.layers.edit();
  layers.specular = 0;
  const float peak = max_component(material.diffuse);
  layers.sheen = mix(peak > 0 ? (1 / std::sqrt(peak)) * material.diffuse : black, white, 0.2);
  layers.sheen_roughness = 0.5F;
  material.diffuse = 0.5F * material.diffuse;
}

/// Light goes about `depth` into it.
void make_translucent(double depth, Rgb reach, Material& material) {
  LayerValues<float>& layers = material.layers.edit();
  layers.subsurface = 1;
  layers.subsurface_radius = static_cast<float>(depth) * reach;
}

void add_character(Preset preset, const Stock& stock, Material& material) {
  if (preset == glass || preset == frosted) make_glass(material);
  if (preset == frosted) material.diffuse = 0.9F * material.diffuse;
  if (look_of(preset).is_metal && preset != anodised) make_bare_metal(material);
  if (preset == lacquer) material.layers.edit().clearcoat = 1;
  if (preset == rubber) material.layers.edit().specular = 0.6F;
  if (preset == velvet) make_velvet(material);
  if (preset == wax) make_translucent(stock.size.y / 40, {1, 0.7F, 0.5F}, material);
  if (preset == resin) make_translucent(stock.size.y / 90, white, material);
}

}  // namespace

std::optional<Rgb> color_of(Preset preset, bool is_unpainted) {
  const Look& look = look_of(preset);
  return look.replaces_color || is_unpainted ? look.color : std::nullopt;
}

void apply_preset(Preset preset, std::optional<double> layer_height, Description& scene,
                  const std::set<Id<Material>>& materials) {
  const Look& look = look_of(preset);
  const Bounds bounds = extent_of(scene, materials);
  const Stock stock = stock_around(bounds);
  Id<TextureMap> figure;
  if (look.rings > 0) figure = scene.texture_maps.add(wood_grain(stock, look.rings));
  if (preset == marble) figure = scene.texture_maps.add(marble_veins(stock));
  Id<TextureMap> relief;
  if (preset == brushed) relief = scene.texture_maps.add(scratches(stock, 0.18));
  if (preset == cast) relief = scene.texture_maps.add(grains(stock, 0.5));
  if (preset == printed) {
    const Vec3 up = scene.studio_up.value_or(Vec3{0, 0, 1});
    const double bed = dot(up, stock.axes.origin) - dot(abs(up), bounds.size()) / 2;
    const double height = layer_height.value_or(Restyling::usual_layer_height) * scene.millimetre;
    relief = scene.texture_maps.add(layer_lines(scene, height, up, bounds.is_empty() ? 0 : bed));
  }
  for (const Id<Material> id : materials) {
    Material& material = scene.materials[id];
    make_plain(look.roughness, material);
    material.color_map = figure.value_or(material.color_map);
    material.bump_map = relief.value_or(material.bump_map);
    material.metallic = look.is_metal ? 1 : 0;
    add_character(preset, stock, material);
  }
}

}  // namespace lancer::scene

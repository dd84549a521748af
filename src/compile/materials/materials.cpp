#include "compile/materials/materials.h"

#include <array>

#include "kernel/bsdf/microfacet.h"

namespace lancer::compile {
namespace {

using kernel::none;

const float* srgb_values() {
  static const auto table = [] {
    std::array<float, 256> values{};
    for (int byte = 0; byte < 256; ++byte)
      values[byte] = linear_from_srgb(static_cast<float>(byte) / 255);
    return values;
  }();
  return table.data();
}

/// The GGX lobe that is as wide as Phong's. It never becomes a mirror, which would have no
/// highlight.
float roughness_of_exponent(float exponent) {
  return std::sqrt(std::max(2e-3F, std::sqrt(1 / (2 * exponent + 1))));
}

/// An index that was never set is glass's.
float coat_reflectance(const scene::Material& material) {
  const float index = material.refraction_index == 1 ? 1.5F : material.refraction_index;
  return material.reflectance.value_or(square((index - 1) / (index + 1)));
}

uint32_t traits_of(const scene::Material& material, bool has_maps) {
  using kernel::Trait;
  const auto with = [](bool has_it, uint32_t trait) { return has_it ? trait : 0; };
  const bool is_lab = material.model == MaterialModel::lab;
  const bool is_clear = material.lets_light_through();
  return with(is_lab, Trait::lab) |
         with(material.model == MaterialModel::conductor, Trait::conductor) |
         with(material.model == MaterialModel::coated, Trait::coated) |
         with(is_lab && !is_clear && is_black(material.specular + material.mirror),
              Trait::lambertian) |
         with(has_maps, Trait::textured) | with(!is_black(material.emission), Trait::emissive) |
         with(is_clear, Trait::clear) | with(material.is_thin, Trait::thin) |
         with(material.tints_glass, Trait::tints_glass) |
         with(material.loses_multiscatter, Trait::loses_multiscatter);
}

kernel::Material compile_material(const scene::Material& material,
                                  const Table<scene::TextureMap>& maps) {
  uint8_t uv_sets = 0;
  for (const auto map : scene::all_maps) {
    if (material.*map) uv_sets = std::max<uint8_t>(uv_sets, maps[material.*map].uv_set + 1);
  }
  const bool is_lab = material.model == MaterialModel::lab;
  const bool has_maps = uv_sets > 0 || material.vertex_colors != VertexColors::nothing;
  return {.diffuse = material.diffuse,
          .ambient = material.ambient.value_or(black),
          .specular = is_lab ? material.specular : black,
          .mirror = is_lab ? material.mirror : black,
          .transparent = material.transparent,
          .absorption = material.absorption,
          .emission = material.emission,
          .exponent = material.exponent,
          .refraction_index = material.refraction_index,
          .metallic = material.metallic,
          .roughness = is_lab ? roughness_of_exponent(material.exponent) : material.roughness,
          .coat_reflectance = coat_reflectance(material),
          .alpha = material.alpha,
          .alpha_cutoff = material.alpha_cutoff,
          .color_map = material.color_map.index,
          .bump_map = material.bump_map.index,
          .normal_map = material.normal_map.index,
          .alpha_map = material.alpha_map.index,
          .surface_map = material.surface_map.index,
          .emission_map = material.emission_map.index,
          .transparent_map = material.transparent_map.index,
          .conductor = material.conductor.index,
          .model = material.model,
          .vertex_colors = material.vertex_colors,
          .ambient_is_diffuse = !material.ambient,
          .tints_glass = material.tints_glass,
          .tints_emission = material.tints_emission,
          .uv_sets = uv_sets,
          .is_thin = material.is_thin,
          .is_interface = material.is_interface,
          .shines_unseen = material.shines_unseen && material.alpha == 0,
          .has_maps = has_maps,
          .traits = traits_of(material, has_maps)};
}

kernel::TextureMap compile_map(const scene::TextureMap& map, const Bitmap& bitmap, bool srgb) {
  kernel::TextureMap result = map_of(bitmap, srgb && map.holds_color);
  result.tile = map.tile;
  result.origin = map.origin;
  result.turn = {std::cos(map.angle), std::sin(map.angle)};
  result.wrap_u = map.wrap_u;
  result.wrap_v = map.wrap_v;
  result.uv_set = map.uv_set;
  result.mode = map.mode;
  result.linear_filter = map.linear_filter;
  result.has_bump_height = map.height.has_value();
  result.height_unit = map.height_unit;
  result.bump_height = map.height.value_or(0);
  result.strength = map.strength;
  return result;
}

bool is_smooth(const kernel::Material& material) {
  return kernel::Ggx<float>{square(material.roughness)}.is_smooth();
}

}  // namespace

kernel::TextureMap map_of(const Bitmap& bitmap, bool srgb) {
  return {.bytes = bitmap.bytes.empty() ? nullptr : bitmap.bytes.data(),
          .floats = bitmap.floats.data(),
          .width = bitmap.size.width,
          .height = bitmap.size.height,
          .srgb_values = srgb ? srgb_values() : nullptr,
          .linear_filter = true,
          .floats_are_srgb = srgb && !bitmap.high_range,
          .has_alpha = bitmap.has_alpha};
}

Materials compile_materials(const scene::Description& scene, bool srgb) {
  Materials result;
  result.materials.reserve(scene.materials.size());
  for (const scene::Material& material : scene.materials)
    result.materials.push_back(compile_material(material, scene.texture_maps));
  for (const scene::Conductor& metal : scene.conductors)
    result.conductors.push_back({metal.eta, metal.k});
  for (const scene::Texture& texture : scene.textures) result.bitmaps.push_back(texture.bitmap);
  for (const scene::TextureMap& map : scene.texture_maps) {
    result.maps.push_back(compile_map(map, *result.bitmaps[map.texture.index], srgb));
  }
  return result;
}

bool can_focus(const kernel::Material& material) {
  const bool is_glass = !is_black(material.transparent) && material.refraction_index != 1;
  if (material.model == MaterialModel::lab) return is_glass || !is_black(material.mirror);
  return is_smooth(material) || material.surface_map != none || (is_glass && material.is_thin);
}

bool is_rough_glass(const kernel::Material& material) {
  return material.model != MaterialModel::lab && !is_black(material.transparent) &&
         !is_smooth(material);
}

}  // namespace lancer::compile

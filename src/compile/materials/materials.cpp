#include "compile/materials/materials.h"

#include "compile/materials/media.h"

namespace lancer::compile {
namespace {

using kernel::none;
using kernel::Trait;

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
         with(material.loses_multiscatter, Trait::loses_multiscatter) |
         static_cast<uint32_t>(material.microfacets) << Trait::microfacet_shift;
}

kernel::Material compile_material(const scene::Material& material,
                                  std::span<const uint8_t> uv_sets_of_map,
                                  std::span<const kernel::Material> earlier) {
  if (material.model == MaterialModel::volume)
    return {.alpha = 0, .model = material.model, .traits = Trait::lab | Trait::clear};
  uint8_t uv_sets = material.layers->anisotropy > 0 ? 1 : 0;
  for_each_map(material, [&](const Id<scene::TextureMap>& map) {
    if (map && &map != &material.density_map)
      uv_sets = std::max(uv_sets, uv_sets_of_map[map.index]);
  });
  for (const Id<scene::Material> part : {material.mix.first, material.mix.second}) {
    if (part) uv_sets = std::max({uv_sets, earlier[part.index].uv_sets, uint8_t{1}});
  }
  const bool is_lab = material.model == MaterialModel::lab;
  const bool has_maps = uv_sets > 0 || material.vertex_colors != VertexColors::nothing;
  return {.diffuse = material.diffuse,
          .ambient = material.ambient.value_or(black),
          .specular = is_lab ? material.specular : black,
          .mirror = is_lab ? material.mirror : black,
          .transparent = material.transparent,
          .absorption =
              material.has_medium() || material.has_subsurface() ? black : material.absorption,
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
          .mix_first = material.mix.first.index,
          .mix_second = material.mix.second.index,
          .mix_map = material.mix.map.index,
          .mix_amount = material.mix.amount,
          .edge_radius = material.edge_radius,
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

/// Which of a material's layers its model has.
std::optional<kernel::MaterialLayers> layers_of(const scene::Material& material) {
  if (material.model == MaterialModel::lab || material.model == MaterialModel::volume ||
      material.mix.first || (material.layers.is_default() && material.layer_maps.is_default()))
    return std::nullopt;
  kernel::MaterialLayers layers{*material.layers,
                                std::bit_cast<LayerMaps<uint32_t>>(*material.layer_maps)};
  if (!material.has_subsurface() || material.has_medium()) layers.values.subsurface = 0;
  if (material.is_thin || is_black(material.transparent)) layers.values.dispersion = 0;
  return layers;
}

/// How many sets of (u, v) each map reads, with those under it.
std::vector<uint8_t> count_uv_sets(const Table<scene::TextureMap>& maps) {
  std::vector<uint8_t> counts;
  for (const scene::TextureMap& map : maps) {
    auto count = static_cast<uint8_t>(map.uv_set + 1);
    for (const auto input : scene::all_inputs) {
      if ((map.*input).map) count = std::max(count, counts[(map.*input).map.index]);
    }
    counts.push_back(count);
  }
  return counts;
}

bool is_smooth(const kernel::Material& material) {
  return kernel::Roughness<float>{material.roughness}.facets().is_smooth();
}

void note_needs(const kernel::Material& material, AlbedoNeeds& needs) {
  const bool is_lab = (material.traits & Trait::lab) != 0;
  needs.gloss |= !is_lab || !is_black(material.specular);
  needs.rough_glass |= !is_lab && !is_black(material.transparent) &&
                       (!is_smooth(material) || material.layers != none);
  needs.other_models |= material.traits >> Trait::microfacet_shift != 0;
}

}  // namespace

void Materials::fill(kernel::Scene& scene) const {
  scene.materials = materials;
  scene.layers = layers;
  scene.conductors = conductors;
  scene.media = media;
  scene.maps = textures.maps;
  scene.texture_steps = textures.steps;
  scene.ramp_stops = textures.stops;
  scene.has_footprints = std::ranges::any_of(
      textures.maps, [](const kernel::TextureMap& map) { return map.max_level > 0; });
  AlbedoNeeds needs;
  for (const kernel::Material& material : materials) {
    // Even clear glass keeps out an atmosphere or a volume.
    scene.has_absorption |=
        !is_black(material.transparent) && (!is_black(material.absorption) || !media.empty());
    scene.has_emission |= !is_black(material.emission);
    scene.has_mixes |= material.is_mix();
    scene.has_rounded_edges |= material.edge_radius > 0;
    note_needs(material, needs);
  }
  for (const auto& [values, maps] : layers) {
    scene.has_dispersion |= values.dispersion > 0;
    needs.sheen |= !is_black(values.sheen);
    needs.anisotropy |= values.anisotropy > 0;
  }
  if (scene.is_path_traced) scene.albedos = albedo_tables(needs);
}

Materials compile_materials(const scene::Description& scene, scene::Mode mode,
                            const Materials* earlier) {
  Materials result{
      .textures = compile_textures(scene, mode, earlier != nullptr ? &earlier->textures : nullptr)};
  const std::vector<uint8_t> uv_sets = count_uv_sets(scene.texture_maps);
  MediumCompiler medium_of(scene, mode);
  result.materials.reserve(scene.materials.size());
  for (const scene::Material& material : scene.materials) {
    kernel::Material compiled = compile_material(material, uv_sets, result.materials);
    if (const auto layers = layers_of(material)) {
      compiled.layers = static_cast<uint32_t>(result.layers.size());
      compiled.traits |= Trait::layered | (layers->values.dispersion > 0 ? Trait::dispersive : 0);
      result.layers.push_back(*layers);
    }
    if (const auto medium = medium_of({static_cast<uint32_t>(result.materials.size())})) {
      compiled.medium = static_cast<uint32_t>(result.media.size());
      result.media.push_back(*medium);
    }
    if (const auto own = result.textures.cut_outs.find({material.alpha_map, material.alpha_cutoff});
        own != result.textures.cut_outs.end() &&
        material.vertex_colors != VertexColors::diffuse_and_alpha)
      compiled.alpha_map = own->second;
    result.materials.push_back(compiled);
  }
  for (const scene::Conductor& metal : scene.conductors)
    result.conductors.push_back({metal.eta, metal.k});
  return result;
}

bool can_focus(const kernel::Scene& scene, const kernel::Material& material) {
  if (material.is_mix()) return true;
  if (material.layers != none) {
    const auto& [values, maps] = scene.layers[material.layers];
    const bool is_polished =
        kernel::Roughness<float>{values.clearcoat_roughness}.facets().is_smooth();
    if (values.clearcoat > 0 && (is_polished || maps.clearcoat_roughness != none)) return true;
  }
  const bool is_glass = !is_black(material.transparent) && material.refraction_index != 1;
  if ((material.traits & Trait::lab) != 0) return is_glass || !is_black(material.mirror);
  return is_smooth(material) || material.surface_map != none || (is_glass && material.is_thin);
}

bool can_refract(const kernel::Material& material) {
  return !is_black(material.transparent) && material.refraction_index != 1 && !material.is_thin &&
         ((material.traits & Trait::lab) != 0 || is_smooth(material) ||
          material.surface_map != none);
}

}  // namespace lancer::compile

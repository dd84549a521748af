#include "formats/gltf/materials.h"

namespace lancer::gltf {

using scene::Material;

scene::Finish Materials::finish(Json entry, const scene::Mesh& mesh) {
  if (!entry && mesh.colors.empty()) return {};
  VertexColors colors = mesh.colors.empty() ? VertexColors::nothing : VertexColors::diffuse;
  if (entry["alphaMode"].text_or("OPAQUE") != "OPAQUE" &&
      std::ranges::any_of(mesh.colors, [](const Rgba& color) { return color.alpha < 1; })) {
    colors = VertexColors::diffuse_and_alpha;
  }
  Id<Material>& front = fronts_[{entry, colors}];
  if (!front) {
    Material material = entry ? read(entry) : scene::plastic(white);
    material.vertex_colors = colors;
    material.tints_emission = material.tints_emission && colors != VertexColors::nothing;
    if (material.alpha_cutoff == 0 && entry["alphaMode"].text_or("") == "MASK")
      material.vertex_colors = std::min(colors, VertexColors::diffuse);
    front = scene_.materials.add(material);
  }

  // A back that no ray can reach is left alone, since unseen backs make shadow rays slower.
  Material back = scene_.materials[front];
  const bool is_volume = !is_black(back.transparent) && !back.is_thin;
  const bool is_hidden = mesh.closure == scene::Closure::outward && !back.lets_light_through();
  const bool is_leaf = back.layers->diffuse_transmission > 0;
  if (!entry || entry["doubleSided"].flag_or(false) || is_volume || is_hidden || is_leaf)
    return {front};
  back.alpha = 0;
  back.emission = black;
  Id<Material>& unseen = unseen_backs_[front];
  if (!unseen) unseen = scene_.materials.add(back);
  return {front, unseen};
}

Material Materials::read(Json entry) {
  const Json older = entry.extension("KHR_materials_pbrSpecularGlossiness");
  const Json newer = entry["pbrMetallicRoughness"];
  const Json color = older ? older["diffuseFactor"] : newer["baseColorFactor"];
  const double strength =
      entry.extension("KHR_materials_emissive_strength")["emissiveStrength"].number_or(1);
  Material material{
      .diffuse = min(white, color_or(color, white)),
      .emission = std::max(0.0, strength) * color_or(entry["emissiveFactor"], black),
      .metallic = share_or(newer["metallicFactor"], 1),
      .roughness = share_or(newer["roughnessFactor"], 1),
      .color_map = textures_.map(older ? older["diffuseTexture"] : newer["baseColorTexture"], true),
      .model = MaterialModel::surface};
  read_alpha(entry, color.size() > 3 ? share_or(color.item(3), 1) : 1, material);
  if (entry.extension("KHR_materials_unlit")) {
    return {.emission = material.diffuse,
            .alpha = material.alpha,
            .alpha_cutoff = material.alpha_cutoff,
            .alpha_map = material.alpha_map,
            .emission_map = material.color_map,
            .tints_emission = true};
  }
  material.normal_map = textures_.map(entry["normalTexture"], false);
  material.emission_map = textures_.map(entry["emissiveTexture"], true);
  if (older) {
    read_specular_glossiness(older, textures_, material);
    return material;
  }
  material.surface_map = textures_.map(newer["metallicRoughnessTexture"], false);
  read_glass(entry, material);
  read_layers(entry, textures_, material);
  return material;
}

void Materials::read_alpha(Json entry, float factor, Material& material) {
  const std::string_view mode = entry["alphaMode"].text_or("OPAQUE");
  if (mode == "OPAQUE") return;
  material.alpha = factor;
  if (mode == "MASK") {
    const auto cutoff = static_cast<float>(entry["alphaCutoff"].number_or(0.5));
    material.alpha = factor >= cutoff ? 1 : 0;
    if (material.alpha == 0 || cutoff <= 0) return;
    material.alpha_cutoff = cutoff / factor;
  }
  if (!material.color_map || material.alpha == 0) return;
  scene::TextureMap holes = scene_.texture_maps[material.color_map];
  holes.holds_color = false;
  if (textures_.may_have_holes(holes.texture)) material.alpha_map = scene_.texture_maps.add(holes);
}

void Materials::read_glass(Json entry, Material& material) {
  const double index = entry.extension("KHR_materials_ior")["ior"].number_or(1.5);
  material.refraction_index = static_cast<float>(std::clamp(index, 1.0, 1e6));
  // The extension keeps 0 for an endless index, which lets nothing in.
  if (index <= 1) material.reflectance = index == 0 ? 1 : 0;
  material.tints_glass = true;
  const Json transmission = entry.extension("KHR_materials_transmission");
  if (index != 0) material.transparent = grey(share_or(transmission["transmissionFactor"], 0));
  if (is_black(material.transparent)) return;
  material.transparent_map = textures_.map(transmission["transmissionTexture"], false);
  // How thick it is only matters to rasterisers: a ray finds that out.
  const Json volume = entry.extension("KHR_materials_volume");
  material.is_thin = !(volume["thicknessFactor"].number_or(0) > 0);
  const auto distance = static_cast<float>(volume["attenuationDistance"].number_or(0));
  if (material.is_thin || !(distance > 0)) return;
  const Rgb left = color_or(volume["attenuationColor"], white);
  const auto rate = [&](float share) {
    return std::log(1 / std::clamp(share, 1e-6F, 1.0F)) / distance;
  };
  material.absorption = {rate(left.r), rate(left.g), rate(left.b)};
}

}  // namespace lancer::gltf

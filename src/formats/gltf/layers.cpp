#include "formats/gltf/layers.h"

namespace lancer::gltf {
namespace {

using enum TextureChannel;

float number_in(Json value, double otherwise, double least, double most) {
  return static_cast<float>(std::clamp(value.number_or(otherwise), least, most));
}

/// A layer whose factor is 0 keeps its defaults, and its images are not opened.
struct LayerReader {
  Textures& textures;
  LayerValues<float> values;
  LayerMaps<Id<scene::TextureMap>> maps;

  void read_specular(Json layer) {
    values.specular = share_or(layer["specularFactor"], 1);
    values.specular_color = min(grey(1e6F), color_or(layer["specularColorFactor"], white));
    maps.specular = textures.channel(layer["specularTexture"], alpha);
    maps.specular_color = textures.map(layer["specularColorTexture"], true);
  }

  void read_anisotropy(Json layer) {
    values.anisotropy = share_or(layer["anisotropyStrength"], 0);
    if (values.anisotropy == 0) return;
    values.anisotropy_rotation =
        static_cast<float>(std::remainder(layer["anisotropyRotation"].number_or(0), 2 * pi));
    maps.anisotropy = textures.map(layer["anisotropyTexture"], false);
  }

  void read_clearcoat(Json layer) {
    values.clearcoat = share_or(layer["clearcoatFactor"], 0);
    if (values.clearcoat == 0) return;
    values.clearcoat_roughness = share_or(layer["clearcoatRoughnessFactor"], 0);
    maps.clearcoat = textures.channel(layer["clearcoatTexture"], red);
    maps.clearcoat_roughness = textures.channel(layer["clearcoatRoughnessTexture"], green);
    maps.clearcoat_normal = textures.map(layer["clearcoatNormalTexture"], false);
  }

  void read_sheen(Json layer) {
    values.sheen = min(white, color_or(layer["sheenColorFactor"], black));
    if (is_black(values.sheen)) return;
    values.sheen_roughness = share_or(layer["sheenRoughnessFactor"], 0);
    maps.sheen = textures.map(layer["sheenColorTexture"], true);
    maps.sheen_roughness = textures.channel(layer["sheenRoughnessTexture"], alpha);
  }

  void read_iridescence(Json layer) {
    values.iridescence = share_or(layer["iridescenceFactor"], 0);
    if (values.iridescence == 0) return;
    values.iridescence_index = number_in(layer["iridescenceIor"], 1.3, 1, 10);
    maps.iridescence = textures.channel(layer["iridescenceTexture"], red);
    const float thinnest = number_in(layer["iridescenceThicknessMinimum"], 100, 0, 1e5);
    const float thickest = number_in(layer["iridescenceThicknessMaximum"], 400, 0, 1e5);
    const float top = std::max({thinnest, thickest, 1.0F});  // The two may be the wrong way round.
    maps.iridescence_thickness =
        textures.range(layer["iridescenceThicknessTexture"], green, thinnest / top, thickest / top);
    values.iridescence_thickness = maps.iridescence_thickness ? top : thickest;
  }

  void read_diffuse_transmission(Json layer) {
    values.diffuse_transmission = share_or(layer["diffuseTransmissionFactor"], 0);
    if (values.diffuse_transmission == 0) return;
    values.diffuse_transmission_color =
        min(white, color_or(layer["diffuseTransmissionColorFactor"], white));
    maps.diffuse_transmission = textures.channel(layer["diffuseTransmissionTexture"], alpha);
    maps.diffuse_transmission_color = textures.map(layer["diffuseTransmissionColorTexture"], true);
  }
};

}  // namespace

Rgb color_or(Json list, Rgb otherwise) {
  if (!list) return otherwise;
  return max(black, to_rgb({list.item(0).number(), list.item(1).number(), list.item(2).number()}));
}

float share_or(Json value, double otherwise) { return number_in(value, otherwise, 0, 1); }

void read_layers(Json entry, Textures& textures, scene::Material& material) {
  LayerReader reader{textures};
  reader.read_specular(entry.extension("KHR_materials_specular"));
  reader.read_anisotropy(entry.extension("KHR_materials_anisotropy"));
  reader.read_clearcoat(entry.extension("KHR_materials_clearcoat"));
  reader.read_sheen(entry.extension("KHR_materials_sheen"));
  reader.read_iridescence(entry.extension("KHR_materials_iridescence"));
  reader.read_diffuse_transmission(entry.extension("KHR_materials_diffuse_transmission"));
  if (!is_black(material.transparent) && !material.is_thin) {
    reader.values.dispersion =
        number_in(entry.extension("KHR_materials_dispersion")["dispersion"], 0, 0, 20);
  }
  if (reader.values != *material.layers) material.layers.edit() = reader.values;
  if (reader.maps != *material.layer_maps) material.layer_maps.edit() = reader.maps;
}

/// It is a dielectric whose reflectance is the specular colour, as KHR_materials_specular explains.
void read_specular_glossiness(Json extension, Textures& textures, scene::Material& material) {
  const Json texture = extension["specularGlossinessTexture"];
  const float roughness = 1 - share_or(extension["glossinessFactor"], 1);
  material.metallic = 0;
  material.refraction_index = 1.5F;
  material.reflectance = 1;
  material.surface_map = textures.range(texture, alpha, 1, roughness);
  material.roughness = material.surface_map ? 1 : roughness;
  material.layers.edit().specular_color = min(white, color_or(extension["specularFactor"], white));
  material.layer_maps.edit().specular_color = textures.map(texture, true);
}

}  // namespace lancer::gltf

#include "scene/material_parameters.h"

#include <algorithm>

#include "base/limits.h"

namespace lancer::scene {
namespace {

using enum ParameterGroup;
using Layers = LayerValues<float>;
using Maps = LayerMaps<Id<TextureMap>>;
using Unit = ParameterRange::Unit;

constexpr MaterialModels only(auto... models) {
  return {static_cast<uint8_t>((... | (1U << static_cast<unsigned>(models))))};
}

using enum MaterialModel;
constexpr MaterialModels phong = only(lab), dielectrics = only(surface, coated),
                         physical = only(surface, coated, conductor),
                         surfaces = only(lab, surface, coated, conductor),
                         glasses = only(lab, surface, coated),
                         filled = only(lab, surface, coated, volume);

constexpr double most = limits::magnitude;
constexpr std::string_view not_negative = "between 0 and 1e15";
constexpr ParameterRange share{0, 1, "from 0 to 1"}, amount{0, most, not_negative},
    power{0, most, not_negative, 2}, distance{0, most, not_negative, 0, Unit::length},
    rate{0, most, not_negative, 0, Unit::per_length},
    positive{1 / most, most, "above 0 and at most 1e15"},
    turn{-most, most, "between -1e15 and 1e15", 5, Unit::radians},
    film_index{1, 100, "from 1 to 100"}, nanometres{0, 1e5, "from 0 to 100000", 20},
    spread{0, 100, "from 0 to 100"}, cosine{-0.999, 0.999, "from -0.999 to 0.999"};

// clang-format off
constexpr auto all_slots = std::to_array<MapSlot>({
  {"color_map", "Texture", base, surfaces, &Material::color_map, "Texture", MapSlot::Content::color},
  {"surface_map", "Surface map", textures, physical, &Material::surface_map, "Surface/Texture"},
  {"transparent_map", "Transparent map", textures, glasses, &Material::transparent_map, "TransparentColor/Texture"},
  {"emission_map", "Emission map", textures, surfaces, &Material::emission_map, "EmissiveColor/Texture", MapSlot::Content::color},
  {"bump_map", "Bump map", relief, surfaces, &Material::bump_map, "BumpMap", MapSlot::Content::height},
  {"normal_map", "Normal map", relief, surfaces, &Material::normal_map, "NormalMap", MapSlot::Content::normal},
  {"alpha_map", "Alpha map", relief, surfaces, &Material::alpha_map, "AlphaMap", MapSlot::Content::alpha},
  {"specular_weight_map", "Specular weight map", specular, dielectrics, &Maps::specular, "Surface/Specular/Texture"},
  {"specular_tint_map", "Specular tint map", specular, dielectrics, &Maps::specular_color, "Surface/SpecularTint/Texture", MapSlot::Content::color},
  {"anisotropy_map", "Anisotropy map", anisotropy, physical, &Maps::anisotropy, "Surface/Anisotropy/Texture"},
  {"clearcoat_map", "Clearcoat map", clearcoat, physical, &Maps::clearcoat, "Surface/Clearcoat/Texture"},
  {"clearcoat_roughness_map", "Coat roughness map", clearcoat, physical, &Maps::clearcoat_roughness, "Surface/ClearcoatRoughness/Texture"},
  {"clearcoat_normal_map", "Coat normal map", clearcoat, physical, &Maps::clearcoat_normal, "Surface/Clearcoat/NormalMap", MapSlot::Content::normal},
  {"sheen_map", "Sheen map", sheen, physical, &Maps::sheen, "Surface/Sheen/Texture", MapSlot::Content::color},
  {"sheen_roughness_map", "Sheen roughness map", sheen, physical, &Maps::sheen_roughness, "Surface/SheenRoughness/Texture"},
  {"iridescence_map", "Iridescence map", iridescence, dielectrics, &Maps::iridescence, "Surface/Iridescence/Texture"},
  {"iridescence_thickness_map", "Film thickness map", iridescence, dielectrics, &Maps::iridescence_thickness, "Surface/IridescenceThickness/Texture"},
  {"diffuse_transmission_map", "Translucency map", translucency, dielectrics, &Maps::diffuse_transmission, "Surface/DiffuseTransmission/Texture"},
  {"diffuse_transmission_color_map", "Translucent colour map", translucency, dielectrics, &Maps::diffuse_transmission_color, "Surface/DiffuseTransmissionColor/Texture", MapSlot::Content::color},
  {"subsurface_map", "Subsurface map", subsurface, dielectrics, &Maps::subsurface, "Surface/Subsurface/Texture"},
  {"density_map", "Density", medium, filled, &Material::density_map, "Medium/Texture", MapSlot::Content::density},
});

consteval const MapSlot* by(MapSlot::Field field) {
  return &*std::ranges::find(all_slots, field, &MapSlot::field);
}

constexpr auto parameters = std::to_array<MaterialParameter>({
  {"diffuse", "Diffuse", base, surfaces, &Material::diffuse, amount, "DiffuseColor", "", by(&Material::color_map)},
  {"specular", "Specular", base, phong, &Material::specular, amount, "SpecularColor", ""},
  {"exponent", "Exponent", base, phong, &Material::exponent, power, "SpecularColor", "exponent"},
  {"mirror", "Mirror", base, phong, &Material::mirror, amount, "ReflectiveColor", ""},
  {"metallic", "Metallic", base, dielectrics, &Material::metallic, share, "Surface", "metallic", by(&Material::surface_map)},
  {"roughness", "Roughness", base, physical, &Material::roughness, share, "Surface", "roughness", by(&Material::surface_map)},
  {"transparent", "Transparent", base, glasses, &Material::transparent, amount, "TransparentColor", "", by(&Material::transparent_map)},
  {"refraction_index", "Index", base, glasses, &Material::refraction_index, positive, "", "refraction_index"},
  {"absorption", "Absorption", base, filled, &Material::absorption, rate, "AbsorptionColor", ""},
  {"emission", "Emission", base, surfaces, &Material::emission, amount, "EmissiveColor", "", by(&Material::emission_map)},
  {"edge_radius", "Edge radius", relief, surfaces, &Material::edge_radius, distance, "", "edgeRadius"},
  {"alpha", "Alpha", relief, surfaces, &Material::alpha, share, "", "alpha", by(&Material::alpha_map)},
  {"alpha_cutoff", "Alpha cutoff", relief, surfaces, &Material::alpha_cutoff, share, "", "alphaCutoff"},
  {"specular_weight", "Specular weight", specular, dielectrics, &Layers::specular, share, "Surface/Specular", "value", by(&Maps::specular)},
  {"specular_tint", "Specular tint", specular, dielectrics, &Layers::specular_color, amount, "Surface/SpecularTint", "", by(&Maps::specular_color)},
  {"dispersion", "Dispersion", specular, dielectrics, &Layers::dispersion, spread, "Surface/Dispersion", "value"},
  {"anisotropy", "Anisotropy", anisotropy, physical, &Layers::anisotropy, share, "Surface/Anisotropy", "value", by(&Maps::anisotropy)},
  {"anisotropy_rotation", "Anisotropy angle", anisotropy, physical, &Layers::anisotropy_rotation, turn, "Surface/Anisotropy", "angle"},
  {"clearcoat", "Clearcoat", clearcoat, physical, &Layers::clearcoat, share, "Surface/Clearcoat", "value", by(&Maps::clearcoat)},
  {"clearcoat_roughness", "Coat roughness", clearcoat, physical, &Layers::clearcoat_roughness, share, "Surface/ClearcoatRoughness", "value", by(&Maps::clearcoat_roughness)},
  {"sheen", "Sheen", sheen, physical, &Layers::sheen, amount, "Surface/Sheen", "", by(&Maps::sheen)},
  {"sheen_roughness", "Sheen roughness", sheen, physical, &Layers::sheen_roughness, share, "Surface/SheenRoughness", "value", by(&Maps::sheen_roughness)},
  {"iridescence", "Iridescence", iridescence, dielectrics, &Layers::iridescence, share, "Surface/Iridescence", "value", by(&Maps::iridescence)},
  {"iridescence_index", "Film index", iridescence, dielectrics, &Layers::iridescence_index, film_index, "Surface/Iridescence", "refraction_index"},
  {"iridescence_thickness", "Film thickness", iridescence, dielectrics, &Layers::iridescence_thickness, nanometres, "Surface/IridescenceThickness", "value", by(&Maps::iridescence_thickness)},
  {"diffuse_transmission", "Translucency", translucency, dielectrics, &Layers::diffuse_transmission, share, "Surface/DiffuseTransmission", "value", by(&Maps::diffuse_transmission)},
  {"diffuse_transmission_color", "Translucent colour", translucency, dielectrics, &Layers::diffuse_transmission_color, amount, "Surface/DiffuseTransmissionColor", "", by(&Maps::diffuse_transmission_color)},
  {"subsurface", "Subsurface", subsurface, dielectrics, &Layers::subsurface, share, "Surface/Subsurface", "value", by(&Maps::subsurface)},
  {"subsurface_radius", "Subsurface radius", subsurface, dielectrics, &Layers::subsurface_radius, distance, "Surface/SubsurfaceRadius", ""},
  {"scattering", "Scattering", medium, filled, &Material::scattering, rate, "Medium/ScatteringColor", "", by(&Material::density_map)},
  {"phase_asymmetry", "Asymmetry", medium, filled, &Material::phase_asymmetry, cosine, "Medium", "asymmetry"},
});
// clang-format on

// Where a field of each kind is kept. Only `edit` gives a material layers of its own.
template <class T>
const T& read(const Material& material, T Material::* field) {
  return material.*field;
}
template <class T>
const T& read(const Material& material, T Layers::* field) {
  return (*material.layers).*field;
}
template <class T>
const T& read(const Material& material, T Maps::* field) {
  return (*material.layer_maps).*field;
}

template <class T, class Owner>
void write(Material& material, T Owner::* field, T value) {
  if (read(material, field) == value) return;
  if constexpr (std::is_same_v<Owner, Layers>) {
    material.layers.edit().*field = value;
  } else if constexpr (std::is_same_v<Owner, Maps>) {
    material.layer_maps.edit().*field = value;
  } else {
    material.*field = value;
  }
}

template <class Owner>
void write(Material& material, float Owner::* field, Rgb value) {
  write(material, field, value.r);
}

Rgb as_color(Rgb color) { return color; }
Rgb as_color(float number) { return grey(number); }

}  // namespace

Id<TextureMap> MapSlot::get(const Material& material) const {
  return std::visit([&](auto member) { return read(material, member); }, field);
}

void MapSlot::set(Material& material, Id<TextureMap> map) const {
  std::visit([&](auto member) { write(material, member, map); }, field);
}

Rgb MaterialParameter::get(const Material& material) const {
  return std::visit([&](auto member) { return as_color(read(material, member)); }, field);
}

void MaterialParameter::set(Material& material, Rgb value) const {
  std::visit([&](auto member) { write(material, member, value); }, field);
}

bool MaterialParameter::is_default(const Material& material) const {
  static const Material plain;
  return get(material) == get(plain);
}

std::string_view MaterialParameter::label_for(MaterialModel model) const {
  return field == Field(&Material::diffuse) && model != lab ? "Base colour" : label;
}

std::span<const MaterialParameter> material_parameters() { return parameters; }
std::span<const MapSlot> map_slots() { return all_slots; }

bool has_group(const Material& material, ParameterGroup group) {
  const auto counts = [&](const auto& row) {
    return row.group == group && row.models.contains(material.model);
  };
  return std::ranges::any_of(
             parameters,
             [&](const auto& row) { return counts(row) && !row.is_default(material); }) ||
         std::ranges::any_of(
             all_slots, [&](const MapSlot& slot) { return counts(slot) && slot.get(material); });
}

}  // namespace lancer::scene

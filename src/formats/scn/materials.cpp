#include "formats/scn/materials.h"

#include <fmt/format.h>

#include "formats/scn/material_layout.h"
#include "formats/scn/textures.h"

namespace lancer::scn {
namespace {

using scene::Material;

constexpr Range share{0, 1, "from 0 to 1"};

void read_value(Element& element, const scene::MaterialParameter& parameter, Material& material) {
  const Range range{parameter.range.low, parameter.range.high, parameter.range.wording};
  const bool is_implied = is_implied_by_element(parameter);
  if (parameter.is_color()) {
    parameter.set(material, is_implied ? element.color_or(white, range) : element.color(range));
    return;
  }
  const std::optional<double> number = parameter.range.unit == scene::ParameterRange::Unit::radians
                                           ? element.angle(parameter.attribute, range)
                                           : element.number(parameter.attribute, range);
  if (number || is_implied) parameter.set(material, grey(static_cast<float>(number.value_or(1))));
}

void read_flag(Element& element, std::string_view name, bool& into) {
  into = element.flag(name).value_or(into);
}

struct MaterialReader {
  Assets& assets;
  scene::Description& description;

  Material read(Element& element, int depth = 1) const {
    Material material;
    const bool is_mix =
        element.child("Mix", [&](Element& mix) { material = read_mix(mix, depth); });
    read_part(element, material_layout(), material);
    element.child("AmbientColor",
                  [&](Element& child) { material.ambient = child.color(not_negative); });
    material.vertex_colors =
        element.choice("vertexColors", vertex_color_uses).value_or(material.vertex_colors);
    read_flag(element, "thin", material.is_thin);
    read_flag(element, "interface", material.is_interface);
    if (is_mix) return material;

    if (material.color_map && !element.has_child("DiffuseColor") &&
        description.texture_maps[material.color_map].pattern != Pattern::image) {
      material.diffuse = white;
    }
    if (element.has_child("Medium") && !element.has_child("TransparentColor")) {
      if (element.has_child("Surface"))
        element.error("no light can reach a Medium under a Surface; add a TransparentColor");
      material.model = MaterialModel::volume;
    }
    return material;
  }

  Material read_mix(Element& mix, int depth) const {
    if (depth >= limits::texture_nesting) {
      mix.error(fmt::format("materials are nested more than {} deep", limits::texture_nesting));
      return {};
    }
    std::vector<Material> parts;
    mix.children("Material", [&](Element& part) { parts.push_back(read(part, depth + 1)); });
    Id<scene::TextureMap> map;
    mix.child("Texture", [&](Element& child) {
      map = read_map(child, MapContent::data, assets, description);
    });
    const auto amount = static_cast<float>(mix.number("amount", share).value_or(map ? 1 : 0.5));
    if (parts.size() == 2) return description.mixed(parts[0], parts[1], {grey(amount), map});
    mix.error("a Mix needs two Material elements");
    return {};
  }

  void read_part(Element& element, const MaterialPart& part, Material& material) const {
    read_beside_table(element, part.tag, material);
    if (part.map != nullptr)
      part.map->set(material, read_map(element, part.map->content, assets, description));
    for (const scene::MaterialParameter* parameter : part.values)
      read_value(element, *parameter, material);
    for (const MaterialPart& inner : part.children)
      element.child(inner.tag, [&](Element& child) { read_part(child, inner, material); });
  }

  /// Flags, and what else is not a row of the table.
  void read_beside_table(Element& element, std::string_view tag, Material& material) const {
    if (tag == "Surface") {
      read_surface(element, material);
    } else if (tag == "EmissiveColor") {
      read_flag(element, "tinted", material.tints_emission);
      read_flag(element, "unseen", material.shines_unseen);
    } else if (tag == "TransparentColor") {
      read_flag(element, "tinted", material.tints_glass);
    } else if (tag == "AlphaMap") {
      material.alpha_cutoff =
          static_cast<float>(element.number("cutoff", share).value_or(material.alpha_cutoff));
    } else if (tag == "Medium") {
      element.child("AbsorptionColor",
                    [&](Element& child) { material.absorption = child.color(not_negative); });
    }
  }

  void read_surface(Element& surface, Material& material) const {
    material.model =
        surface.flag("coated").value_or(false) ? MaterialModel::coated : MaterialModel::surface;
    material.roughness = 0.5;
    material.reflectance = surface.number("reflectance", share);
    material.loses_multiscatter = !surface.flag("rebounds").value_or(true);
    material.microfacets =
        surface.choice("distribution", distributions).value_or(MicrofacetModel::ggx);
    scene::Conductor metal{white, black};
    surface.child("K", [&](Element& child) { metal.k = child.color(not_negative); });
    if (surface.child("Eta", [&](Element& child) { metal.eta = child.color(not_negative); })) {
      material.model = MaterialModel::conductor;
      material.conductor = description.conductors.add(metal);
    }
  }
};

Id<Material> read_one_side(Element& element, Assets& assets, scene::Description& description) {
  Material material = MaterialReader{assets, description}.read(element);
  // Generated scenes repeat one material for thousands of objects in a row.
  const Id<Material> latest{description.materials.size() - 1};
  const bool repeats = latest != scene::Description::default_material &&
                       latest != description.atmosphere.medium &&
                       description.materials[latest] == material;
  return repeats ? latest : description.materials.add(std::move(material));
}

}  // namespace

void read_material(Element& material, Assets& assets, scene::Description& description,
                   scene::Finish& finish) {
  finish.front = read_one_side(material, assets, description);
  material.child("BackMaterial",
                 [&](Element& back) { read_back_material(back, assets, description, finish); });
}

void read_back_material(Element& material, Assets& assets, scene::Description& description,
                        scene::Finish& finish) {
  finish.back = read_one_side(material, assets, description);
  if (description.materials[finish.back].model == MaterialModel::volume)
    material.error("a Medium with no surface has no back; put it in the Material");
}

void read_atmosphere(Element& medium, scene::Description& description, Assets& assets) {
  Material material{.model = MaterialModel::volume};
  MaterialReader{assets, description}.read_part(
      medium, *std::ranges::find(material_layout().children, "Medium", &MaterialPart::tag),
      material);
  const std::optional<double> radius = medium.number("radius", not_negative);
  description.atmosphere = {description.materials.add(material), radius == 0 ? infinity : radius};
}

}  // namespace lancer::scn

#include "formats/scn/materials.h"

namespace lancer::scn {
namespace {

using scene::TextureMode;

constexpr std::array<Choice<TextureMode>, 3> texture_modes{{{"MODULATE", TextureMode::modulate},
                                                            {"REPLACE", TextureMode::replace},
                                                            {"BLEND", TextureMode::blend}}};
constexpr std::array<Choice<bool>, 2> texture_filters{{{"nearest", false}, {"linear", true}}};

scene::TextureMap read_texture_map(Element& element, Assets& assets, bool holds_color) {
  const auto tile_side = [&](std::string_view name, double otherwise) {
    const double side = element.number(name).value_or(otherwise);
    if (std::abs(side) >= above_zero) return side;
    element.error(name, "a texture's scale is the size of one tile, and cannot be 0");
    return 1.0;
  };
  const double scale = tile_side("scale", 1);
  return {.texture = assets.texture(element),
          .tile = {tile_side("scaleU", scale), tile_side("scaleV", scale)},
          .mode = element.choice("mode", texture_modes).value_or(TextureMode::modulate),
          .linear_filter = element.choice("filter", texture_filters).value_or(false),
          .holds_color = holds_color};
}

constexpr Range share{0, 1, "from 0 to 1"};

float fraction(Element& element, std::string_view name, double otherwise) {
  return static_cast<float>(element.number(name, share).value_or(otherwise));
}

Id<scene::Material> read_one_side(Element& element, Assets& assets,
                                  scene::Description& description) {
  scene::Material material;
  const auto color = [&](std::string_view name, auto& into) {
    element.child(name, [&](Element& child) { into = child.color(not_negative); });
  };
  color("DiffuseColor", material.diffuse);
  color("AmbientColor", material.ambient);
  color("ReflectiveColor", material.mirror);
  color("TransparentColor", material.transparent);
  color("AbsorptionColor", material.absorption);
  const auto texture = [&](Element& parent, Id<scene::TextureMap>& into, bool holds_color) {
    parent.child("Texture", [&](Element& child) {
      into = description.texture_maps.add(read_texture_map(child, assets, holds_color));
    });
  };
  element.child("EmissiveColor", [&](Element& child) {
    material.emission = child.color(not_negative);
    texture(child, material.emission_map, true);
  });
  element.child("Surface", [&](Element& child) {
    material.model = scene::Model::surface;
    material.metallic = fraction(child, "metallic", 0);
    material.roughness = fraction(child, "roughness", 0.5);
    texture(child, material.surface_map, false);
  });
  element.child("SpecularColor", [&](Element& child) {
    material.specular = child.color(not_negative);
    material.exponent = static_cast<float>(child.number("exponent", not_negative).value_or(1));
  });
  material.refraction_index =
      static_cast<float>(element.number("refraction_index", positive).value_or(1));
  material.is_thin = element.flag("thin").value_or(false);
  texture(element, material.color_map, true);
  const auto data_map = [&](std::string_view name, Id<scene::TextureMap>& into, auto read_more) {
    element.child(name, [&](Element& child) {
      scene::TextureMap map = read_texture_map(child, assets, false);
      read_more(child, map);
      into = description.texture_maps.add(map);
    });
  };
  data_map("BumpMap", material.bump_map,
           [](Element& child, scene::TextureMap& map) { map.height = child.number("height"); });
  data_map("NormalMap", material.normal_map, [](Element& child, scene::TextureMap& map) {
    map.strength = static_cast<float>(child.number("strength").value_or(1));
  });
  data_map("AlphaMap", material.alpha_map, [](Element& child, scene::TextureMap& map) {
    map.cutoff = fraction(child, "cutoff", 0);
  });

  // Generated scenes repeat one material for thousands of objects in a row.
  const Id<scene::Material> latest{description.materials.size() - 1};
  const bool repeats =
      latest != scene::Description::default_material && description.materials[latest] == material;
  return repeats ? latest : description.materials.add(material);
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
}

}  // namespace lancer::scn

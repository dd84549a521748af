#include "formats/scn/materials.h"

namespace lancer::scn {
namespace {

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
          .origin = {element.number("originU").value_or(0), element.number("originV").value_or(0)},
          .angle = element.angle("angle").value_or(0),
          .wrap_u = element.choice("wrapU", wraps).value_or(Wrap::repeat),
          .wrap_v = element.choice("wrapV", wraps).value_or(Wrap::repeat),
          .uv_set = static_cast<uint8_t>(element.integer("uvSet", 0, 3).value_or(0)),
          .mode = element.choice("mode", texture_modes).value_or(TextureMode::modulate),
          .linear_filter = element.choice("filter", texture_filters).value_or(false),
          .holds_color = element.flag("srgb").value_or(holds_color)};
}

constexpr Range share{0, 1, "from 0 to 1"};

float fraction(Element& element, std::string_view name, double otherwise) {
  return static_cast<float>(element.number(name, share).value_or(otherwise));
}

void read_surface(Element& surface, scene::Description& description, scene::Material& material) {
  material.model =
      surface.flag("coated").value_or(false) ? MaterialModel::coated : MaterialModel::surface;
  material.metallic = fraction(surface, "metallic", 0);
  material.roughness = fraction(surface, "roughness", 0.5);
  material.reflectance = surface.number("reflectance", share);
  material.loses_multiscatter = !surface.flag("rebounds").value_or(true);
  scene::Conductor metal{white, black};
  surface.child("K", [&](Element& child) { metal.k = child.color(not_negative); });
  if (surface.child("Eta", [&](Element& child) { metal.eta = child.color(not_negative); })) {
    material.model = MaterialModel::conductor;
    material.conductor = description.conductors.add(metal);
  }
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

  color("AbsorptionColor", material.absorption);
  const auto texture = [&](Element& parent, Id<scene::TextureMap>& into, bool holds_color) {
    parent.child("Texture", [&](Element& child) {
      into = description.texture_maps.add(read_texture_map(child, assets, holds_color));
    });
  };
  element.child("EmissiveColor", [&](Element& child) {
    material.emission = child.color(not_negative);
    material.tints_emission = child.flag("tinted").value_or(false);
    material.shines_unseen = child.flag("unseen").value_or(false);
    texture(child, material.emission_map, true);
  });
  element.child("TransparentColor", [&](Element& child) {
    material.transparent = child.color(not_negative);
    material.tints_glass = child.flag("tinted").value_or(false);
    texture(child, material.transparent_map, false);
  });
  element.child("Surface", [&](Element& child) {
    read_surface(child, description, material);
    texture(child, material.surface_map, false);
  });
  element.child("SpecularColor", [&](Element& child) {
    material.specular = child.color(not_negative);
    material.exponent = static_cast<float>(child.number("exponent", not_negative).value_or(1));
  });
  material.refraction_index =
      static_cast<float>(element.number("refraction_index", positive).value_or(1));
  material.alpha = fraction(element, "alpha", 1);
  material.alpha_cutoff = fraction(element, "alphaCutoff", 0);
  material.vertex_colors =
      element.choice("vertexColors", vertex_color_uses).value_or(VertexColors::nothing);
  material.is_thin = element.flag("thin").value_or(false);
  material.is_interface = element.flag("interface").value_or(false);
  texture(element, material.color_map, true);
  const auto data_map = [&](std::string_view name, Id<scene::TextureMap>& into, auto read_more) {
    element.child(name, [&](Element& child) {
      scene::TextureMap map = read_texture_map(child, assets, false);
      read_more(child, map);
      into = description.texture_maps.add(map);
    });
  };
  const auto read_strength = [](Element& child, scene::TextureMap& map) {
    map.strength = static_cast<float>(child.number("strength").value_or(1));
  };
  data_map("BumpMap", material.bump_map, [&](Element& child, scene::TextureMap& map) {
    map.height = child.number("height");
    map.height_unit = child.choice("heightUnit", height_units).value_or(HeightUnit::object);
    read_strength(child, map);
  });
  data_map("NormalMap", material.normal_map, read_strength);
  data_map("AlphaMap", material.alpha_map, [&](Element& child, scene::TextureMap& /*map*/) {
    material.alpha_cutoff = fraction(child, "cutoff", material.alpha_cutoff);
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

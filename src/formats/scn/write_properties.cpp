#include "formats/scn/write_properties.h"

#include "formats/scn/materials.h"
#include "formats/scn/settings.h"
#include "math/placement.h"

namespace lancer::scn {
namespace {

using scene::Material;

/// What taking a map apart leaves in place of a 0 or a 1.
constexpr double dust = 1e-14;

void write_map(ElementWriter element, const scene::TextureMap& map, const std::string& file,
               bool is_color) {
  element.set("file", file);
  if (map.holds_color != is_color) element.set("srgb", map.holds_color);
  if (map.mode != TextureMode::modulate) element.set("mode", word_for(texture_modes, map.mode));
  if (map.origin != Vec2{}) {
    element.set("originU", map.origin.x);
    element.set("originV", map.origin.y);
  }
  if (map.angle != 0) element.set("angle", map.angle);
  if (map.wrap_u != Wrap::repeat) element.set("wrapU", word_for(wraps, map.wrap_u));
  if (map.wrap_v != Wrap::repeat) element.set("wrapV", word_for(wraps, map.wrap_v));
  if (map.uv_set != 0) element.set("uvSet", map.uv_set);
  if (map.tile != Vec2{1, 1}) {
    element.set("scaleU", map.tile.x);
    element.set("scaleV", map.tile.y);
  }
  if (map.linear_filter) element.set("filter", "linear");
  if (map.height) element.set("height", *map.height);
  if (map.height_unit != HeightUnit::object)
    element.set("heightUnit", word_for(height_units, map.height_unit));
  if (map.strength != 1) element.set("strength", map.strength);
}

void write_surface(ElementWriter element, const Material& material,
                   const scene::Description& description) {
  if (material.model == MaterialModel::lab) {
    element.remove("Surface");
    return;
  }
  const ElementWriter surface = element.child("Surface");
  surface.set("metallic", material.metallic);
  surface.set("roughness", material.roughness);
  material.reflectance ? surface.set("reflectance", *material.reflectance)
                       : surface.unset("reflectance");
  if (material.model == MaterialModel::coated) surface.set("coated", true);
  if (material.loses_multiscatter) surface.set("rebounds", false);
  if (material.model != MaterialModel::conductor) return;
  surface.child("Eta").set(description.conductors[material.conductor].eta);
  surface.child("K").set(description.conductors[material.conductor].k);
}

}  // namespace

void write_frame(ElementWriter frame, const Affine& map) {
  const Placement placement = decompose(map);
  const Quaternion turn = quaternion_of(placement.turn);
  for (const char* name : {"position", "rotation", "orientation", "scale", "shear"})
    frame.remove(name);
  frame.add("position").set(placement.position);
  if (length(turn.v) > dust) {
    const ElementWriter orientation = frame.add("orientation");
    orientation.set("q0", turn.v.x);
    orientation.set("q1", turn.v.y);
    orientation.set("q2", turn.v.z);
    orientation.set("q3", turn.w);
  }
  if (length(placement.scale - splat(1)) > dust) frame.add("scale").set(placement.scale);
  if (length(placement.shear) > dust) {
    const ElementWriter shear = frame.add("shear");
    shear.set("xy", placement.shear.x);
    shear.set("xz", placement.shear.y);
    shear.set("yz", placement.shear.z);
  }
}

void write_material(ElementWriter element, const Material& material, const Material& before,
                    const scene::Description& description, const ImageNamer& name_image) {
  const auto differs = [&](auto... members) {
    return (... || (material.*members != before.*members));
  };
  for (const auto& [name, color] : {std::pair{"DiffuseColor", &Material::diffuse},
                                    {"SpecularColor", &Material::specular},
                                    {"ReflectiveColor", &Material::mirror},
                                    {"TransparentColor", &Material::transparent},
                                    {"AbsorptionColor", &Material::absorption},
                                    {"EmissiveColor", &Material::emission}}) {
    if (differs(color)) element.child(name).set(material.*color);
  }
  if (material.ambient && differs(&Material::ambient))
    element.child("AmbientColor").set(*material.ambient);
  if (differs(&Material::exponent))
    element.child("SpecularColor").set("exponent", material.exponent);
  if (differs(&Material::refraction_index))
    element.set("refraction_index", material.refraction_index);
  if (differs(&Material::alpha)) element.set("alpha", material.alpha);
  if (differs(&Material::alpha_cutoff)) element.set("alphaCutoff", material.alpha_cutoff);
  if (differs(&Material::tints_emission))
    element.child("EmissiveColor").set("tinted", material.tints_emission);
  if (differs(&Material::vertex_colors))
    element.set("vertexColors", word_for(vertex_color_uses, material.vertex_colors));
  if (differs(&Material::tints_glass))
    element.child("TransparentColor").set("tinted", material.tints_glass);
  if (differs(&Material::is_thin)) element.set("thin", material.is_thin);
  if (differs(&Material::is_interface)) element.set("interface", material.is_interface);
  if (differs(&Material::shines_unseen))
    element.child("EmissiveColor").set("unseen", material.shines_unseen);
  if (differs(&Material::model, &Material::metallic, &Material::roughness, &Material::reflectance))
    write_surface(element, material, description);

  const auto map = [&](Id<scene::TextureMap> Material::* member, std::string_view within,
                       std::string_view name) {
    if (!(material.*member) || !differs(member)) return;
    const scene::TextureMap& laid = description.texture_maps[material.*member];
    write_map((within.empty() ? element : element.child(within)).child(name), laid,
              name_image(*description.textures[laid.texture].bitmap),
              member == &Material::color_map || member == &Material::emission_map);
  };
  map(&Material::color_map, "", "Texture");
  map(&Material::bump_map, "", "BumpMap");
  map(&Material::normal_map, "", "NormalMap");
  map(&Material::alpha_map, "", "AlphaMap");
  map(&Material::transparent_map, "TransparentColor", "Texture");
  map(&Material::emission_map, "EmissiveColor", "Texture");
  if (material.model != MaterialModel::lab) map(&Material::surface_map, "Surface", "Texture");
}

void write_light(ElementWriter element, const scene::Light& light, const scene::Light& before) {
  if (light.color != before.color) {
    element.child("Color").set(light.color);
    if (light.kind == scene::LightKind::environment) element.unset("intensity");
  }
  if (light.has_direction() && (light.direction != before.direction || !element.find("Direction")))
    element.child("Direction").set(light.direction);
  if (!light.has_position()) return;
  if (light.position != before.position) element.child("Position").set(light.position);
  if (light.radius != before.radius) element.set("radius", light.radius);
  if (light.sampling && light.sampling != before.sampling) element.set("sampling", *light.sampling);
  if (light.attenuation != before.attenuation) {
    const ElementWriter attenuation = element.child("Attenuation");
    attenuation.set("constant", light.attenuation.x);
    attenuation.set("linear", light.attenuation.y);
    attenuation.set("quadratic", light.attenuation.z);
  }
  if (light.cutoff != before.cutoff)
    element.set("cutoff", fmt::format("{:.15g}deg", degrees(light.cutoff)));
  if (light.soft_edge != before.soft_edge) element.set("softEdge", light.soft_edge);
  if (light.has_quartic_edge != before.has_quartic_edge)
    element.set("quarticEdge", light.has_quartic_edge);
  if (light.spot_exponent != before.spot_exponent) element.set("exponent", light.spot_exponent);
}

void write_fog(ElementWriter scene, const scene::Fog& fog) {
  if (fog.kind == FogKind::off) {
    scene.remove("Fog");
    return;
  }

  const ElementWriter element = scene.child("Fog");
  for (const char* name : {"val1", "val2", "start", "end", "density"}) element.unset(name);
  element.set("type", word_for(fog_kinds, fog.kind));
  if (fog.kind == FogKind::linear) {
    element.set("start", fog.start);
    element.set("end", fog.end);
  } else {
    element.set("density", fog.density);
  }
  element.child("Color").set(fog.color);
}

void write_light_model(ElementWriter scene, scene::LightModel model) {
  const ElementWriter element = scene.child("LightModel");
  element.set("localViewer", model.local_viewer);
  element.set("twoSided", model.two_sided);
}

void write_background(ElementWriter scene, Rgb color) {
  (scene.find("BackgroundColor").empty() ? scene : scene.child("BackgroundColor")).set(color);
}

}  // namespace lancer::scn

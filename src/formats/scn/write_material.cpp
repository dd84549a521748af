#include "formats/scn/material_layout.h"
#include "formats/scn/materials.h"
#include "formats/scn/textures.h"
#include "formats/scn/write_properties.h"

namespace lancer::scn {
namespace {

using scene::Material;

class MaterialWriter {
 public:
  /// `before` is what the element says now.
  MaterialWriter(const Material& material, const Material& before,
                 const scene::Description& description, FileNamer& files)
      : material_(material), before_(before), description_(description), files_(files) {}

  void write(ElementWriter element) const {
    if (material_.model == MaterialModel::volume) {
      // The surface goes with all that is in it.
      for (const char* name : {"TransparentColor", "Surface", "AbsorptionColor"})
        element.remove(name);
      write_medium(element.child("Medium"));
      return;
    }
    if (differs(&Material::absorption) && !element.find("Medium").empty())
      element.child("Medium").remove("AbsorptionColor");
    if (differs(&Material::alpha_cutoff) || differs(&Material::alpha_map)) write_cutoff(element);
    if (!material_.mix.first) write_surface(element);
    write_part(element, material_layout(), false);
    write_flags(element);
    // Without one, a pattern would be read as lying on white.
    if (differs(&Material::color_map)) element.child("DiffuseColor").set(material_.diffuse);
    // Without one, it would be read as a volume.
    if (!element.find("Medium").empty())
      element.child("TransparentColor").set(material_.transparent);
  }

  void write_medium(ElementWriter medium) const {
    write_part(medium, *std::ranges::find(material_layout().children, "Medium", &MaterialPart::tag),
               false);
    medium.child("AbsorptionColor").set(material_.absorption);
  }

 private:
  bool differs(auto... members) const { return (... || (material_.*members != before_.*members)); }

  bool differs(const scene::MaterialParameter* value) const {
    return value->get(material_) != value->get(before_);
  }

  bool has_changes(const MaterialPart& part) const {
    return (part.map != nullptr && part.map->get(material_) != part.map->get(before_)) ||
           std::ranges::any_of(part.values, [&](const auto* value) { return differs(value); }) ||
           std::ranges::any_of(part.children,
                               [&](const auto& inner) { return has_changes(inner); });
  }

  void write_part(ElementWriter element, const MaterialPart& part, bool is_new) const {
    for (const scene::MaterialParameter* value : part.values) {
      // A new element has values of its own, which need not be those that it replaces.
      if (!differs(value) && !is_new) continue;
      const Rgb now = value->get(material_);
      value->is_color() ? element.set(now) : element.set(value->attribute, now.r);
    }
    for (const MaterialPart& inner : part.children) {
      const bool is_absent = element.find(inner.tag).empty();
      if (!has_changes(inner) || (inner.tag == "Surface" && is_absent)) continue;
      if (inner.map == nullptr) {
        write_part(element.child(inner.tag), inner, is_absent);
        continue;
      }
      element.remove(inner.tag);
      if (const Id<scene::TextureMap> map = inner.map->get(material_))
        write_map(element.add(inner.tag), map, inner.map->content, description_, files_);
    }
  }

  void write_cutoff(ElementWriter element) const {
    ElementWriter(element.find("AlphaMap")).unset("cutoff");
    if (material_.alpha_cutoff > 0) element.set("alphaCutoff", material_.alpha_cutoff);
  }

  void write_surface(ElementWriter element) const {
    if (material_.model == MaterialModel::lab) {
      element.remove("Surface");
      return;
    }
    if (!differs(&Material::model, &Material::reflectance, &Material::microfacets)) return;
    const ElementWriter surface = element.child("Surface");
    surface.set("metallic", material_.metallic);
    surface.set("roughness", material_.roughness);
    material_.reflectance ? surface.set("reflectance", *material_.reflectance)
                          : surface.unset("reflectance");
    material_.model == MaterialModel::coated ? surface.set("coated", true)
                                             : surface.unset("coated");
    if (material_.loses_multiscatter) surface.set("rebounds", false);
    if (differs(&Material::microfacets))
      surface.set("distribution", word_for(distributions, material_.microfacets));
    if (material_.model != MaterialModel::conductor) return;
    surface.child("Eta").set(description_.conductors[material_.conductor].eta);
    surface.child("K").set(description_.conductors[material_.conductor].k);
  }

  void write_flags(ElementWriter element) const {
    if (material_.ambient && differs(&Material::ambient))
      element.child("AmbientColor").set(*material_.ambient);
    if (differs(&Material::vertex_colors))
      element.set("vertexColors", word_for(vertex_color_uses, material_.vertex_colors));
    if (differs(&Material::is_thin)) element.set("thin", material_.is_thin);
    if (differs(&Material::is_interface)) element.set("interface", material_.is_interface);
    if (differs(&Material::tints_glass)) {
      const ElementWriter glass = element.child("TransparentColor");
      glass.set(material_.transparent);
      glass.set("tinted", material_.tints_glass);
    }
    if (differs(&Material::tints_emission, &Material::shines_unseen)) {
      const ElementWriter emission = element.child("EmissiveColor");
      emission.set(material_.emission);
      emission.set("tinted", material_.tints_emission);
      emission.set("unseen", material_.shines_unseen);
    }
  }

  const Material& material_;
  const Material& before_;
  const scene::Description& description_;
  FileNamer& files_;
};

}  // namespace

/// Validation has bounded the depth of a mix.
void write_material(ElementWriter element, const Material& material, const Material& before,
                    const scene::Description& description, FileNamer& files) {
  const scene::MaterialMix& mix = material.mix;
  if (!mix.first && !before.mix.first) {
    MaterialWriter(material, before, description, files).write(element);
    return;
  }
  // What a mix does not say comes from its parts, so it is written afresh.
  const std::string name = element.attribute("name").value();
  element.node().remove_attributes();
  if (!name.empty()) element.set("name", name);
  for (const MaterialPart& part : material_layout().children) element.remove(part.tag);
  element.remove("Mix");
  Material implied;
  if (mix.first) {
    const ElementWriter parts = element.add("Mix");
    parts.set("amount", mix.amount);
    for (const Id<Material> part : {mix.first, mix.second})
      write_material(parts.add("Material"), description.materials[part], {}, description, files);
    if (mix.map) write_map(parts.add("Texture"), mix.map, MapContent::data, description, files);
    implied =
        scene::Description().mixed(description.materials[mix.first],
                                   description.materials[mix.second], {grey(mix.amount), mix.map});
  }
  MaterialWriter(material, implied, description, files).write(element);
}

void write_atmosphere(ElementWriter scene, const scene::Description& description,
                      FileNamer& files) {
  const auto& [id, radius] = description.atmosphere;
  scene.remove("Medium");
  if (!id) return;
  const ElementWriter medium = scene.add("Medium");
  if (radius) medium.set("radius", std::isinf(*radius) ? 0 : *radius);
  MaterialWriter(description.materials[id], {}, description, files).write_medium(medium);
}

}  // namespace lancer::scn

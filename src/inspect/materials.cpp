#include "inspect/materials.h"

#include "kernel/bsdf/layers_at.h"
#include "kernel/bsdf/material_point.h"
#include "scene/material_parameters.h"

namespace lancer::inspect {
namespace {

using scene::Material;
using scene::MaterialParameter;
using scene::ParameterGroup;

/// The studio's floor is in no description.
Material stated(const scene::Description& description, const kernel::Scene& scene, uint32_t index) {
  return index < description.materials.size() ? description.materials[{index}]
                                              : Material{.diffuse = scene.materials[index].diffuse};
}

/// A layer is listed whole, and so is the base of a physical material.
bool is_in_use(const MaterialParameter& parameter, const Material& material) {
  if (!parameter.models.contains(material.model)) return false;
  if (parameter.group != ParameterGroup::base && parameter.group != ParameterGroup::relief)
    return has_group(material, parameter.group);
  using Field = MaterialParameter::Field;
  const std::array<Field, 3> always{&Material::diffuse, &Material::metallic, &Material::roughness};
  return !parameter.is_default(material) || std::ranges::count(always, parameter.field) > 0 ||
         (parameter.map != nullptr && parameter.map->get(material));
}

MaterialRecord listed(const Material& material, const Material* textured) {
  MaterialRecord record{.model = material.model};
  for (const MaterialParameter& parameter : scene::material_parameters()) {
    if (!is_in_use(parameter, material)) continue;
    const bool is_textured = textured != nullptr && parameter.map != nullptr &&
                             parameter.map->get(material) &&
                             parameter.group != ParameterGroup::medium;
    record.parameters.push_back({parameter.name, parameter.label_for(material.model),
                                 parameter.get(textured != nullptr ? *textured : material),
                                 parameter.is_color(), is_textured});
  }
  return record;
}

/// Validation bounds how deep mixes nest.
bool find_part(const kernel::Scene& scene, uint32_t whole, uint32_t part, std::vector<int>& way) {
  const kernel::Material& material = scene.materials[whole];
  if (whole == part || !material.is_mix()) return whole == part;
  for (const int which : {1, 2}) {
    way.push_back(which);
    if (find_part(scene, which == 1 ? material.mix_first : material.mix_second, part, way))
      return true;
    way.pop_back();
  }
  return false;
}

}  // namespace

MaterialRecord plain_material(const scene::Description& description, const kernel::Scene& scene,
                              uint32_t material) {
  return listed(stated(description, scene, material), nullptr);
}

MaterialRecord material_at_hit(const scene::Description& description, const kernel::Scene& scene,
                               const kernel::SurfaceInteraction& surface) {
  const kernel::Material& whole = scene.materials[surface.material];
  const kernel::Material& part = scene.materials[surface.part];
  Material material = stated(description, scene, surface.part);
  if (surface.part != surface.material) {
    const Material& mix = description.materials[{surface.material}];
    material.emission = mix.emission;
    material.emission_map = mix.emission_map;
  }

  const kernel::MaterialPoint point = material_at(scene, part, surface);
  Material here = material;
  here.diffuse = point.diffuse;
  here.transparent = point.transparent;
  here.metallic = point.metallic;
  here.roughness = point.roughness;
  here.alpha = point.alpha;
  here.emission = emission_at(scene, whole, surface);
  if (part.layers != kernel::none) here.layers.edit() = layers_at(scene, part, surface);

  MaterialRecord record = listed(material, &here);
  find_part(scene, surface.material, surface.part, record.mix_part);
  return record;
}

}  // namespace lancer::inspect

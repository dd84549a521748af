#include "formats/pbrt/materials.h"

#include "formats/pbrt/material_reader.h"

namespace lancer::pbrt {
namespace {

constexpr auto parameters_of_v3 = std::to_array<std::string_view>({"Kd",
                                                                   "Ks",
                                                                   "Kr",
                                                                   "Kt",
                                                                   "sigma",
                                                                   "roughness",
                                                                   "uroughness",
                                                                   "vroughness",
                                                                   "remaproughness",
                                                                   "eta",
                                                                   "index",
                                                                   "k",
                                                                   "opacity",
                                                                   "bumpmap",
                                                                   "color",
                                                                   "metallic",
                                                                   "amount",
                                                                   "namedmaterial1",
                                                                   "namedmaterial2",
                                                                   "reflect",
                                                                   "transmit"});

}  // namespace

Material Materials::add(Parameters& parameters) {
  const scene::Material material = read_material(parameters, textures_, by_name_);
  if (textures_.paints().take_simplified())
    parameters.tokens().warn(parameters.kind(), Paints::simplified_warning);
  return {description_.materials.add(material),
          parameters.is_v3() ? std::make_shared<Parameters>(parameters) : nullptr};
}

void Materials::define(Statement& statement) {
  const Token& name = statement.names[0];
  Parameters& parameters = statement.parameters;
  if (!parameters.is_v3() && by_name_.find(name.text) != nullptr)
    parameters.tokens().fail(name, "a material of this name is already defined");
  Material material{scene::Description::default_material};
  try {
    if (parameters.is_broken()) throw Abandoned();
    const auto kind = parameters.word("type");
    if (!kind)
      parameters.tokens().fail(statement.keyword, "a named material needs a \"string type\"");
    parameters.name_after(*kind);
    material = add(parameters);
  } catch (const Abandoned&) {
    by_name_.define(name.text, material);  // If it is broken, its uses are not too.
    throw;
  }
  by_name_.define(name.text, material);
}

Id<scene::Material> Materials::on_shape(const Material& material, Parameters& shape) {
  if (!material.parameters) return material.id;
  Parameters own = shape.select(parameters_of_v3);
  if (own.is_empty()) return material.id;
  own.name_after(material.parameters->kind());
  own.inherit(*material.parameters);
  return add(own).id;
}

}  // namespace lancer::pbrt

#pragma once

#include <span>
#include <string_view>
#include <variant>

#include "scene/material.h"

// The one table of a material's parameters. The .scn reader and writer, validation, the viewer's
// form and the inspector are all made from its rows.

namespace lancer::scene {

struct MaterialParameter {
  using Field = std::variant<float Material::*, Rgb Material::*, float LayerValues<float>::*,
                             Rgb LayerValues<float>::*>;
  using MapField = std::variant<std::monostate, Id<TextureMap> Material::*,
                                Id<TextureMap> LayerMaps<Id<TextureMap>>::*>;

  std::string_view name;  ///< In JSON.
  std::string_view label;
  Field field;
  MapField map;
};

std::span<const MaterialParameter> material_parameters();

}  // namespace lancer::scene

#pragma once

#include <vector>

#include "scene/material_parameters.h"

namespace lancer::scn {

/// An element of a `Material`, with the rows of the tables that it holds.
struct MaterialPart {
  std::string_view tag;
  std::vector<const scene::MaterialParameter*> values;
  const scene::MapSlot* map = nullptr;  ///< If the element itself is one.
  std::vector<MaterialPart> children;
};

/// The `Material` itself.
const MaterialPart& material_layout();

/// Whether the element alone turns it full on, as `<Clearcoat/>` and `<Sheen/>` do.
inline bool is_implied_by_element(const scene::MaterialParameter& parameter) {
  return parameter.is_layer() && (parameter.is_color() || parameter.range.high == 1);
}

}  // namespace lancer::scn

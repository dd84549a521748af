#pragma once

#include <array>
#include <map>

#include "formats/openscad/node.h"
#include "scene/description.h"

namespace lancer::openscad {

/// Whether a `color` statement gives more than an alpha. Only then does it win over inner ones.
bool has_hue(const Node& node);

/// One plastic for each colour. Uncoloured parts keep the model's default material.
class Palette {
 public:
  explicit Palette(scene::Description& scene);

  /// For a `color` statement. Nothing if it names no colour, and so leaves its children theirs.
  Id<scene::Material> material_of(const Node& node);

 private:
  using Color = std::array<float, 4>;  ///< sRGB and alpha.

  scene::Description& scene_;
  std::map<Color, Id<scene::Material>> materials_;
};

}  // namespace lancer::openscad

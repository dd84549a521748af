#pragma once

#include <set>

#include "scene/description.h"

namespace lancer::scene {

/// In sRGB. Most presets keep the colour of the part, and some only colour one that has none.
std::optional<Rgb> color_of(Preset preset, bool is_unpainted);

/// Gives these materials the preset's finish over their own colours. Grain, veins and the depth of
/// wax are sized to the shapes that wear them. `layer_height` is in millimetres.
void apply_preset(Preset preset, std::optional<double> layer_height, Description& scene,
                  const std::set<Id<Material>>& materials);

}  // namespace lancer::scene

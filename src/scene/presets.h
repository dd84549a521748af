#pragma once

#include <set>

#include "scene/restyle.h"

namespace lancer::scene {

/// In sRGB. Most presets have none, and keep that of the part.
std::optional<Rgb> color_of(Preset preset);

/// Gives these materials the preset's finish over their own colours. Grain, veins and the depth of
/// wax are sized to the shapes that wear them.
void apply_preset(Preset preset, Description& scene, const std::set<Id<Material>>& materials);

}  // namespace lancer::scene

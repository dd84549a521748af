#pragma once

#include <functional>

#include "scene/description.h"

namespace lancer::scene {

/// "#rrggbb".
std::string color_text(Rgb srgb);

/// An optional one, for the parts of a model that have the colour of this material.
PartQuery color_query(const Material& material);

/// Takes `shot` as the scene's own, and explodes, restyles and hides its parts. `mode` is the one
/// that it will be rendered in, if that is not the scene's own. Throws `Error`, with the names and
/// colours that there are, if a part is asked for that there is not.
void apply_shot(Description& scene, Shot shot, std::optional<Mode> mode,
                const std::function<void(const std::string&)>& warn);

}  // namespace lancer::scene

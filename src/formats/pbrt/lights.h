#pragma once

#include "formats/pbrt/textures.h"

namespace lancer::pbrt {

/// An object with the light and its frame within the statement's, or nothing if it is left out.
std::optional<scene::Object> read_light(Parameters& parameters, Textures& textures,
                                        scene::Description& description);

/// The colour under `name`, times the light's "scale".
Rgb scaled_color(Parameters& parameters, std::string_view name);

}  // namespace lancer::pbrt

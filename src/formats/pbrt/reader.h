#pragma once

#include "base/diagnostics.h"
#include "scene/description.h"

namespace lancer::pbrt {

/// Translates a scene of pbrt-v3 or v4. What is left out or approximated is named once, as a
/// warning. The result is only whole if no error was reported.
scene::Description read_scene(const Source& source, Diagnostics& diagnostics);

}  // namespace lancer::pbrt

#pragma once

#include <filesystem>

#include "base/diagnostics.h"
#include "scene/description.h"

namespace lancer {

/// Reads and validates a scene. Throws `Error` if it cannot be rendered; `diagnostics` then holds
/// the faults that have a place in the file, and in any case the warnings.
scene::Description load_scene(const std::filesystem::path& path, Diagnostics& diagnostics);

}  // namespace lancer

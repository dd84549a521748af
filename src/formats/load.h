#pragma once

#include <filesystem>

#include "base/diagnostics.h"
#include "formats/load_options.h"
#include "scene/description.h"

namespace lancer {

/// A scene, and the text that its objects' offsets point into.
struct LoadedScene {
  Source source;
  scene::Description description;
};

/// Whatever has no other format's extension is read as one, unless it starts as Mitsuba's scenes
/// do.
bool is_scn_file(const std::filesystem::path& path);

/// Reads and validates a scene. Throws `Error` if it cannot be rendered; `diagnostics` then holds
/// the faults that have a place in the file, and in any case the warnings.
LoadedScene load_with_source(const std::filesystem::path& path, Diagnostics& diagnostics,
                             const LoadOptions& options = {});

inline scene::Description load_scene(const std::filesystem::path& path, Diagnostics& diagnostics,
                                     const LoadOptions& options = {}) {
  return load_with_source(path, diagnostics, options).description;
}

}  // namespace lancer

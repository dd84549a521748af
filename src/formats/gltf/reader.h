#pragma once

#include "formats/load.h"

namespace lancer::gltf {

/// Whether the extension is `.gltf` or `.glb`.
bool is_gltf_file(const std::filesystem::path& path);

/// The file's default scene, at rest. `is_placed` if a scene names it.
/// Throws `Error` if it cannot be read or holds nothing to see.
LoadedScene read_model(const std::filesystem::path& path, Diagnostics& diagnostics,
                       const LoadOptions& options, bool is_placed);

}  // namespace lancer::gltf

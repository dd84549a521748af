#pragma once

#include "formats/load.h"

namespace lancer::gltf {

/// Whether the extension is `.gltf` or `.glb`.
bool is_gltf_file(const std::filesystem::path& path);

/// The file's default scene, at rest. Throws `Error` if it cannot be read or holds no triangle.
LoadedScene read_model(const std::filesystem::path& path, Diagnostics& diagnostics);

}  // namespace lancer::gltf

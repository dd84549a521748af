#pragma once

#include "formats/load.h"

namespace lancer {

/// Whether the extension is that of an OpenSCAD design, a glTF file or a mesh.
bool is_model_file(const std::filesystem::path& path);

/// Throws `Error` if it cannot be read. `crease_angle` is for meshes that lack normals.
LoadedScene read_model(const std::filesystem::path& path, Diagnostics& diagnostics,
                       const LoadOptions& options, double crease_angle = radians(30));

}  // namespace lancer

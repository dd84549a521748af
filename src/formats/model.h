#pragma once

#include "formats/mesh/read_mesh.h"

namespace lancer {

/// Whether the extension is that of an OpenSCAD design, a glTF or 3MF file, or a mesh.
bool is_model_file(const std::filesystem::path& path);

/// Throws `Error` if it cannot be read. `use` is given where a scene places it.
LoadedScene read_model(const std::filesystem::path& path, Diagnostics& diagnostics,
                       const LoadOptions& options, const std::optional<MeshUse>& use = {});

}  // namespace lancer

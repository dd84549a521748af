#pragma once

#include "formats/load.h"

namespace lancer {

/// Whether the extension is that of OBJ, PLY, STL, 3MF, 3DS or ASE.
bool is_mesh_file(const std::filesystem::path& path);

/// All the faces of a mesh file, in the file's own coordinates, with v = 0 at an image's top.
/// Throws `Error` if it cannot be read or holds no face.
/// The other files that it names are added to `files`.
scene::Mesh read_raw_mesh(const std::filesystem::path& path,
                          std::vector<std::filesystem::path>* files = nullptr);

/// The same as a model, with an object for each of its materials.
LoadedScene read_mesh_model(const std::filesystem::path& path, Diagnostics& diagnostics,
                            double crease_angle);

}  // namespace lancer

#pragma once

#include "formats/load.h"

namespace lancer {

/// Whether the extension is that of OBJ, PLY, STL, 3DS or ASE.
bool is_mesh_file(const std::filesystem::path& path);

/// All the faces of such a file or of a 3MF file, in the file's own coordinates, with v = 0 at an
/// image's top. Throws `Error` if it cannot be read or holds no face.
scene::Mesh read_raw_mesh(const std::filesystem::path& path);

/// How a scene asks for a model that it places.
struct MeshUse {
  double crease_angle = radians(30);  ///< For faces that have no normals.
  bool is_bare = false;               ///< In one piece, and with no materials.
};

/// A mesh file as a model, with an object for each of its materials.
LoadedScene read_mesh_model(const std::filesystem::path& path, Diagnostics& diagnostics,
                            const std::optional<MeshUse>& use);

}  // namespace lancer

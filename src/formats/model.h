#pragma once

#include "formats/mesh/read_mesh.h"

namespace lancer {

inline constexpr std::string_view model_extensions =
    ".scad, .csg, .step, .stp, .iges, .igs, .gltf, .glb, .obj, .ply, .stl, .3mf, .3ds or .ase";

/// Whether the extension is one of those.
bool is_model_file(const std::filesystem::path& path);

/// Throws `Error` if it cannot be read. `use` is given where a scene places it.
LoadedScene read_model(const std::filesystem::path& path, Diagnostics& diagnostics,
                       const LoadOptions& options, const std::optional<MeshUse>& use = {});

}  // namespace lancer

#pragma once

#include "formats/mesh/read_mesh.h"

namespace lancer::three_mf {

bool is_3mf_file(const std::filesystem::path& path);

/// Its build, in the file's own coordinates. Throws `Error` if it cannot be read.
LoadedScene read_model(const std::filesystem::path& path, Diagnostics& diagnostics,
                       const LoadOptions& options, const std::optional<MeshUse>& use);

/// All that is printed, as one mesh. Negative volumes are left out.
scene::Mesh read_raw_mesh(const std::filesystem::path& path);

}  // namespace lancer::three_mf

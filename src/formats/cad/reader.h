#pragma once

#include "formats/load.h"

namespace lancer::cad {

/// Whether the extension is that of STEP or IGES.
bool is_cad_file(const std::filesystem::path& path);

/// In millimetres, with +Z up. Throws `Error` if it cannot be read.
LoadedScene read_model(const std::filesystem::path& path, Diagnostics& diagnostics);

}  // namespace lancer::cad

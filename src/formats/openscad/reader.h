#pragma once

#include "formats/load.h"

namespace lancer::openscad {

/// Whether the extension is `.scad` or `.csg`.
bool is_design_file(const std::filesystem::path& path);

/// The parts of a design, with +Z up and no camera or light. Uncoloured parts have no material of
/// their own. For a `.scad` file, the source is the `.csg` text that OpenSCAD made of it.
/// Throws `Error` if the design is broken or empty.
LoadedScene read_design(const std::filesystem::path& path, Diagnostics& diagnostics,
                        const LoadOptions& options);

}  // namespace lancer::openscad

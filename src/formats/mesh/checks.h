#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "base/diagnostics.h"

// Assimp believes a file's counts, passes over lines that it does not expect, and names no line
// when it fails. So each format is checked before it gets there.
//
// These return what Assimp is to read in place of the file, if that differs. They throw `Error` for
// a broken file, after reporting the faults that have a line.

namespace lancer {

using MeshCheck = std::optional<std::string>(const std::filesystem::path& path,
                                             Diagnostics& diagnostics);

MeshCheck checked_obj, checked_mtl, checked_ply, checked_stl, checked_3mf, checked_ase;

}  // namespace lancer

#pragma once

#include "formats/load.h"

namespace lancer {

/// Writes a .scn file that renders as `edited` does, and returns its text. If `original` is a .scn
/// too, all that was not edited stays as it was typed. A model is saved as a shot that refers to
/// it, or else written out whole if it has edits that a shot cannot hold. Images that were inside a
/// model go into a folder beside it. Throws `Error` if it cannot be written.
std::string save_scene(const LoadedScene& original, const scene::Description& edited,
                       const std::filesystem::path& target);

}  // namespace lancer

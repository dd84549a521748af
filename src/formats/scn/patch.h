#pragma once

#include "formats/load.h"
#include "formats/scn/write_properties.h"

namespace lancer::scn {

/// The text of a .scn file with the edits that lead from its description to `edited`, to be saved
/// at `target`. Comments and unknown elements stay. Edits may change frames, lights, materials, who
/// wears them, and the scene's settings, but may not add or remove an object. A `Mesh` whose model
/// has been edited inside is replaced by what it holds.
std::string patched_text(const LoadedScene& original, const scene::Description& edited,
                         const std::filesystem::path& target, FileNamer& files);

}  // namespace lancer::scn

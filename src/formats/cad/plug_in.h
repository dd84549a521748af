#pragma once

#include <filesystem>

#include "formats/cad/assembly.h"

namespace lancer::cad {

enum class Format : uint8_t { step, iges };

/// Has Open CASCADE mesh a file. It runs as a program of its own, so that no other render loads it,
/// and so that a file that crashes it loses nobody's edits. Throws `Error` with the cause.
Assembly run_plug_in(const std::filesystem::path& path, Format format);

}  // namespace lancer::cad

#pragma once

#include <filesystem>
#include <span>

#include "image/image.h"

namespace lancer {

/// Throws `Error` unless `write_image` could write this path without harming one of `inputs`.
void require_writable_image(const std::filesystem::path& path,
                            std::span<const std::filesystem::path> inputs);

/// Writes the whole file or nothing, in the format of its extension. EXR holds 32-bit RGBA as it
/// is and HDR unclamped RGB; other formats hold each value clamped to [0, 1], times 255.
void write_image(const std::filesystem::path& path, const Image& image);

}  // namespace lancer

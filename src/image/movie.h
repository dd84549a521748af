#pragma once

#include <filesystem>
#include <span>

#include "image/write.h"

namespace lancer {

/// Whether the extension is .gif, .webp or .mp4.
bool is_movie_file(const std::filesystem::path& path);

/// Throws `Error` unless `write_movie` could write this path without harming one of `inputs`.
void require_writable_movie(const std::filesystem::path& path,
                            std::span<const std::filesystem::path> inputs, Alpha alpha);

/// Joins 8-bit images of one size into a movie that loops. Writes the whole file or nothing.
void write_movie(const std::filesystem::path& path, std::span<const std::filesystem::path> frames,
                 double frame_rate);

}  // namespace lancer

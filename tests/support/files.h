#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lancer::test {

/// A path in a folder that belongs to this process and is removed when it ends.
std::filesystem::path scratch(std::string_view name);

std::filesystem::path write_text(std::string_view name, std::string_view text);
std::string read_text(const std::filesystem::path& path);

/// An 8-bit image from its bytes, row by row, with straight alpha.
std::filesystem::path write_bytes_image(std::string_view name, int width, int height, int channels,
                                        const std::vector<unsigned char>& bytes);

/// A file of the public scenes in LANCER_CORPUS, if that is set.
std::optional<std::filesystem::path> corpus(std::string_view name);

}  // namespace lancer::test

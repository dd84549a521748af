#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "math/color.h"

// What all the text formats share.

namespace lancer {

/// Converts UTF-16, UTF-32, or XML that declares itself Latin-1, to UTF-8 with no byte order mark.
Source decode_text(const std::filesystem::path& path, std::string bytes);

/// The first few bytes of a file, which tell what it is. None if it cannot be read.
std::string read_start(const std::filesystem::path& path);
std::string read_start(const std::filesystem::path& path, size_t bytes);

/// Whether `decode_text` would leave a file that starts like this as it is.
bool is_plain_text(std::string_view start);

Source read_text_file(const std::filesystem::path& path);

/// A finite number that stands alone, so that a comma in it can only be a decimal comma.
std::optional<double> parse_number(std::string_view text);

std::vector<std::string_view> split_words(std::string_view text);

/// Without the double quotes around it, if it has both.
std::string_view unquoted(std::string_view text);

/// The colour 0xRRGGBB in the low three bytes, not yet decoded from sRGB.
Rgb unpack_color(uint32_t bits);

/// With each %XX of a URI replaced by its byte.
std::string percent_decoded(std::string_view text);

}  // namespace lancer

#pragma once

#include <optional>
#include <string_view>

#include "base/diagnostics.h"

// What all the text formats share.

namespace lancer {

/// Converts UTF-16, UTF-32, or XML that declares itself Latin-1, to UTF-8 with no byte order mark.
Source decode_text(const std::filesystem::path& path, std::string bytes);

Source read_text_file(const std::filesystem::path& path);

/// A finite number that stands alone, so that a comma in it can only be a decimal comma.
std::optional<double> parse_number(std::string_view text);

}  // namespace lancer

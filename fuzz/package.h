#pragma once

#include <string>
#include <string_view>

namespace lancer::fuzz {

/// A ZIP archive of the parts in a text, each of which follows a line "--- NAME". A change to the
/// archive's own bytes would only ever reach the test of its checksums.
std::string zip_of_parts(std::string_view text);

}  // namespace lancer::fuzz

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// The names by which one file refers to another.

namespace lancer {

/// Finds a file that `referrer` names: beside it, then in the working directory. Names written on
/// Windows, with backslashes or in another letter case or in Latin-1, are found too. Of a whole
/// path from another machine, the longest end that exists beside `referrer` is taken.
/// Throws `Error` with the places that were tried.
std::filesystem::path find_referenced_file(std::string_view name,
                                           const std::filesystem::path& referrer);

/// The same for a file that may be absent. It is an ordinary one if it is found.
std::optional<std::filesystem::path> try_referenced_file(std::string_view name,
                                                         const std::filesystem::path& referrer);

/// The inverse: what `referrer` must call a file to find it.
std::string reference_to(const std::filesystem::path& file, const std::filesystem::path& referrer);

}  // namespace lancer

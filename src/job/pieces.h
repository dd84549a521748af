#pragma once

#include <filesystem>
#include <span>

namespace lancer::job {

/// The folder beside a movie or a contact sheet that holds its pictures until it is written. If the
/// job is stopped they stay there, for `--resume`. Throws `Error` if it cannot be made.
std::filesystem::path make_pieces_folder(const std::filesystem::path& whole);

/// Removes these pictures, and then their folder if nothing else has been put in it.
void remove_pieces(const std::filesystem::path& folder,
                   std::span<const std::filesystem::path> pictures);

/// With those above it. Throws `Error`.
void make_folder(const std::filesystem::path& folder);

}  // namespace lancer::job

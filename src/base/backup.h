#pragma once

#include <filesystem>
#include <functional>
#include <optional>

namespace lancer {

/// Copies a file to NAME.bak, or NAME.2.bak and so on, and then calls `replace`. Returns the copy,
/// unless there was no file or it has stayed the same. Throws `Error` if no copy can be made.
std::optional<std::filesystem::path> replace_with_backup(const std::filesystem::path& path,
                                                         const std::function<void()>& replace);

}  // namespace lancer

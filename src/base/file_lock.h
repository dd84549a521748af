#pragma once

#include <chrono>
#include <filesystem>
#include <string_view>
#include <utility>

namespace lancer {

/// A temporary file or folder, which is locked while this exists and then removed. The system
/// unlocks it if the program is killed, and so others can tell that it has been abandoned.
class FileLock {
 public:
  enum class Kind : uint8_t { file, private_folder };

  FileLock() = default;
  /// Makes a new one, in place of any that was abandoned. Otherwise this holds nothing, and
  /// `failure` says why: `std::errc::file_exists` if it is in use.
  FileLock(std::filesystem::path path, std::error_code& failure, Kind kind = Kind::file);
  FileLock(FileLock&& other) noexcept { *this = std::move(other); }
  FileLock& operator=(FileLock&& other) noexcept;
  /// A file that has been renamed stays.
  ~FileLock();

  const std::filesystem::path& path() const { return path_; }
  int descriptor() const { return descriptor_; }

 private:
  std::filesystem::path path_;
  int descriptor_ = -1;
};

/// Removes what this user's killed programs have left in `folder` under such names, if it has not
/// been written to for `min_age`.
void remove_abandoned(const std::filesystem::path& folder, std::string_view prefix,
                      std::string_view suffix, std::chrono::minutes min_age);

}  // namespace lancer

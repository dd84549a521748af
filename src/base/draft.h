#pragma once

#include <cstdio>
#include <functional>
#include <optional>

#include "base/file_lock.h"

namespace lancer {

/// A new file beside an output, which takes the output's place or else is removed. Throws `Error`
/// with the output's name and the cause.
class Draft {
 public:
  enum class Sync : uint8_t { later, to_disk };

  /// Also clears away the drafts and locks that killed programs have left there.
  explicit Draft(const std::filesystem::path& output);

  void commit(const std::function<void(std::FILE*)>& write, Sync sync);

 private:
  [[noreturn]] void fail(std::string_view cause) const;

  std::filesystem::path name_, target_;
  FileLock file_;
};

/// Claims an output, which need not exist yet, against others who ask here. Nothing if one has it.
std::optional<FileLock> lock_output(const std::filesystem::path& output);

}  // namespace lancer

#include "job/checkpoints/names.h"

#include <fmt/format.h>

#include "base/draft.h"

namespace lancer::job {
namespace {

namespace fs = std::filesystem;

/// How many are looked for, past the last gap in their numbers.
constexpr int widest_gap = 20;

bool is_taken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

}  // namespace

fs::path unnamed_checkpoint(const fs::path& image, int number) {
  return fs::path(image).concat(number == 1 ? ".checkpoint.exr"
                                            : fmt::format(".checkpoint-{}.exr", number));
}

std::vector<int> unnamed_checkpoints(const fs::path& image) {
  std::vector<int> found;
  for (int number = 1; number <= (found.empty() ? 0 : found.back()) + widest_gap; ++number) {
    if (is_taken(unnamed_checkpoint(image, number))) found.push_back(number);
  }
  return found;
}

LockedNumber lock_new_checkpoint(const fs::path& image) {
  for (int number = 1;; ++number) {
    const fs::path path = unnamed_checkpoint(image, number);
    if (std::optional<FileLock> lock = lock_output(path); lock && !is_taken(path))
      return {number, std::move(*lock)};
  }
}

}  // namespace lancer::job

#pragma once

#include <vector>

#include "base/file_lock.h"

// An image's unfinished renders are kept beside it, and numbered from 1.

namespace lancer::job {

std::filesystem::path unnamed_checkpoint(const std::filesystem::path& image, int number);

/// The numbers of those that exist.
std::vector<int> unnamed_checkpoints(const std::filesystem::path& image);

struct LockedNumber {
  int number = 0;
  FileLock lock;
};

/// The first that neither exists nor is in use.
LockedNumber lock_new_checkpoint(const std::filesystem::path& image);

}  // namespace lancer::job

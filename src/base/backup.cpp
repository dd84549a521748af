#include "base/backup.h"

#include <limits>

#include <fmt/format.h>

#include "base/files.h"

namespace lancer {
namespace {

namespace fs = std::filesystem;

fs::path free_backup_name(const fs::path& path) {
  fs::path name = fs::path(path).concat(".bak");
  for (int number = 2; fs::exists(fs::symlink_status(name)); ++number)
    name = fs::path(path).concat(fmt::format(".{}.bak", number));
  return name;
}

}  // namespace

std::optional<fs::path> replace_with_backup(const fs::path& path,
                                            const std::function<void()>& replace) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) {
    replace();
    return std::nullopt;
  }
  const auto content = [&] { return read_file(path, std::numeric_limits<uint64_t>::max()); };
  const std::string old = content();
  fs::path backup = free_backup_name(path);
  write_lasting_file(backup,
                     [&](std::FILE* file) { std::fwrite(old.data(), 1, old.size(), file); });
  fs::permissions(backup, fs::status(path).permissions(), ignored);
  try {
    replace();
  } catch (...) {
    fs::remove(backup, ignored);
    throw;
  }
  if (content() != old) return backup;
  fs::remove(backup, ignored);
  return std::nullopt;
}

}  // namespace lancer

#include "formats/openscad/cache.h"

#include <chrono>
#include <mutex>

#include <OpenImageIO/hash.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/limits.h"

namespace lancer::openscad::cache {
namespace {

namespace fs = std::filesystem;

fs::path from_environment(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

/// Nothing unless it is this user's alone: whoever can write there decides what designs look like.
std::optional<fs::path> own_folder() {
  fs::path base = from_environment("XDG_CACHE_HOME");
  if (!base.is_absolute()) base = from_environment("HOME") / ".cache";
  if (!base.is_absolute()) return std::nullopt;
  const fs::path folder = base / "lancer" / "openscad";
  std::error_code ignored;
  fs::create_directories(folder.parent_path(), ignored);
  mkdir(folder.c_str(), S_IRWXU);
  struct stat status{};
  const bool is_own = stat(folder.c_str(), &status) == 0 && status.st_uid == geteuid() &&
                      (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
  return is_own ? std::optional(folder) : std::nullopt;
}

void clear_old_entries(const fs::path& folder) {
  const auto oldest = fs::file_time_type::clock::now() - std::chrono::days(30);
  std::error_code failure;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, failure)) {
    if (entry.last_write_time(failure) < oldest && !failure) fs::remove(entry, failure);
  }
}

}  // namespace

std::string name_for(const Script& script, const fs::path& program) {
  OIIO::SHA1 hash;
  const auto add = [&](const std::string& part) {
    hash.append(std::to_string(part.size()) + ':');
    hash.append(part);
  };
  add(script.text);
  for (const fs::path& file : script.files) add(read_file(file, limits::scene_file_bytes));
  add(fs::canonical(program).string());
  add(std::to_string(fs::last_write_time(program).time_since_epoch().count()));
  return hash.digest();
}

std::optional<fs::path> find(const std::string& name) {
  const std::optional<fs::path> folder = own_folder();
  std::error_code ignored;
  if (!folder || !fs::is_regular_file(*folder / name, ignored)) return std::nullopt;
  fs::last_write_time(*folder / name, fs::file_time_type::clock::now(), ignored);
  return *folder / name;
}

void keep(const std::string& name, std::string_view bytes) {
  const std::optional<fs::path> folder = own_folder();
  if (!folder) return;
  static std::once_flag cleared;
  std::call_once(cleared, clear_old_entries, *folder);
  try {
    write_whole_file(*folder / name, bytes);
  } catch (const Error&) {
    return;  // A full disk only costs the next run some time.
  }
}

}  // namespace lancer::openscad::cache

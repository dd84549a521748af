#include "base/file_lock.h"

#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace lancer {
namespace {

namespace fs = std::filesystem;

constexpr int open_flags = O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;

bool is_at(int descriptor, const fs::path& path) {
  struct stat opened{};
  struct stat named{};
  return fstat(descriptor, &opened) == 0 && lstat(path.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/// Its last holder may have removed it just before. A file system without locks refuses nobody.
bool try_lock(int descriptor, const fs::path& path) {
  return (flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
         is_at(descriptor, path);
}

/// NFS only locks a file that is open for writing.
int open_existing(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDWR | open_flags);
  return descriptor >= 0 || errno == ENOENT ? descriptor
                                            : open(path.c_str(), O_RDONLY | open_flags);
}

int open_new(const fs::path& path, FileLock::Kind kind) {
  if (kind == FileLock::Kind::file)
    return open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | open_flags, 0666);
  return mkdir(path.c_str(), S_IRWXU) == 0 ? open_existing(path) : -1;
}

void remove_unless_locked(const fs::path& path) {
  const int descriptor = open_existing(path);
  if (descriptor < 0) return;
  std::error_code ignored;
  if (try_lock(descriptor, path)) fs::remove_all(path, ignored);
  close(descriptor);
}

}  // namespace

FileLock::FileLock(fs::path path, std::error_code& failure, Kind kind) : path_(std::move(path)) {
  remove_unless_locked(path_);
  descriptor_ = open_new(path_, kind);
  failure = {descriptor_ < 0 ? errno : 0, std::generic_category()};
  if (failure || try_lock(descriptor_, path_)) return;
  close(std::exchange(descriptor_, -1));
  failure = std::make_error_code(std::errc::file_exists);
}

FileLock& FileLock::operator=(FileLock&& other) noexcept {
  std::swap(path_, other.path_);
  std::swap(descriptor_, other.descriptor_);
  return *this;
}

FileLock::~FileLock() {
  if (descriptor_ < 0) return;
  std::error_code ignored;
  if (is_at(descriptor_, path_)) fs::remove_all(path_, ignored);
  close(descriptor_);
}

void remove_abandoned(const fs::path& folder, std::string_view prefix, std::string_view suffix,
                      std::chrono::minutes min_age) {
  const time_t newest =
      std::chrono::system_clock::to_time_t(std::chrono::system_clock::now() - min_age);
  std::error_code failure;
  for (fs::directory_iterator entry(folder, failure), end; entry != end; entry.increment(failure)) {
    const std::string name = entry->path().filename().string();
    struct stat status{};
    if (name.starts_with(prefix) && name.ends_with(suffix) &&
        lstat(entry->path().c_str(), &status) == 0 && status.st_uid == geteuid() &&
        status.st_mtime <= newest) {
      remove_unless_locked(entry->path());
    }
  }
}

}  // namespace lancer

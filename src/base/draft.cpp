#include "base/draft.h"

#include <array>
#include <cerrno>
#include <memory>
#include <mutex>
#include <random>
#include <set>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "base/error.h"

namespace lancer {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view draft_prefix = ".lancer-", draft_suffix = ".tmp";

fs::path temporary_path(const fs::path& target, const std::string& purpose) {
  const size_t hash = std::hash<std::string>()(target.filename().string() + '/' + purpose);
  return target.parent_path() / fmt::format("{}{:016x}{}", draft_prefix, hash, draft_suffix);
}

/// The same each time, so that the next write finds what a killed one left. Each machine has its
/// own, since on some clusters they do not see each other's locks.
fs::path usual_draft_path(const fs::path& target) {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  return temporary_path(target, fmt::format("draft on {}", host.data()));
}

/// Only once, since an animation writes thousands of files to one folder.
void tidy(const fs::path& folder) {
  static std::mutex mutex;
  static std::set<fs::path> tidied;
  // A young one may be another machine's.
  if (const std::scoped_lock lock(mutex); tidied.insert(folder).second)
    remove_abandoned(folder, draft_prefix, draft_suffix, std::chrono::minutes(10));
}

/// Writing goes through a symbolic link.
fs::path target_of(const fs::path& output, std::error_code& failure) {
  return fs::weakly_canonical(fs::absolute(output, failure), failure);
}

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

}  // namespace

Draft::Draft(const fs::path& output) : name_(output) {
  std::error_code failure;
  target_ = target_of(output, failure);
  if (failure) fail(failure.message());
  if (fs::exists(target_)) {
    if (!fs::is_regular_file(target_)) fail("it is not an ordinary file");
    if (access(target_.c_str(), W_OK) != 0) fail(last_system_error());
  }
  tidy(target_.parent_path());
  file_ = FileLock(usual_draft_path(target_), failure);
  if (failure == std::errc::file_exists)
    file_ = FileLock(temporary_path(target_, std::to_string(std::random_device{}())), failure);
  if (failure) fail(failure.message());
}

void Draft::commit(const std::function<void(std::FILE*)>& write, Sync sync) {
  // Some failures only show on closing, and the lock must outlast that.
  std::unique_ptr<std::FILE, Close> stream(
      fdopen(fcntl(file_.descriptor(), F_DUPFD_CLOEXEC, 0), "wb"));
  if (!stream) fail(last_system_error());
  write(stream.get());
  if (std::ferror(stream.get()) != 0 || std::fflush(stream.get()) != 0 ||
      (sync == Sync::to_disk && fsync(file_.descriptor()) != 0) ||
      std::fclose(stream.release()) != 0) {
    fail(last_system_error());
  }
  std::error_code failure;
  if (fs::exists(target_))
    fs::permissions(file_.path(), fs::status(target_).permissions(), failure);
  fs::rename(file_.path(), target_, failure);
  if (failure) fail(failure.message());
}

void Draft::fail(std::string_view cause) const {
  throw Error(fmt::format("cannot write {}: {}", name_.string(), cause));
}

std::optional<FileLock> lock_output(const fs::path& output) {
  std::error_code failure;
  const fs::path target = target_of(output, failure);
  if (failure) return FileLock();
  FileLock lock(temporary_path(target, "lock"), failure);
  // After any other failure nobody can write the output either, and trying to says why.
  if (failure == std::errc::file_exists) return std::nullopt;
  const FileLock in_place_of_any_abandoned(usual_draft_path(target), failure);
  return lock;
}

}  // namespace lancer

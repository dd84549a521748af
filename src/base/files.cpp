#include "base/files.h"

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "base/error.h"
#include "base/huge_pages.h"
#include "base/memory.h"

namespace lancer {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view action, const fs::path& path, std::string_view cause) {
  throw Error(fmt::format("cannot {} {}: {}", action, path.string(), cause));
}

std::string last_system_error() { return std::generic_category().message(errno); }

/// A new file beside the output, which takes the output's place or else is removed.
class Draft {
 public:
  explicit Draft(const fs::path& output, bool is_lasting = false)
      : name_(output), is_lasting_(is_lasting) {
    std::error_code failure;
    target_ = fs::weakly_canonical(output, failure);  // Writes through a symbolic link.
    if (failure) fail("write", name_, failure.message());
    if (fs::exists(target_)) {
      if (!fs::is_regular_file(target_)) fail("write", name_, "it is not an ordinary file");
      if (access(target_.c_str(), W_OK) != 0) fail("write", name_, last_system_error());
    }
    path_ = target_.parent_path() /
            fmt::format(".lancer-{:08x}.tmp",
                        is_lasting ? fs::hash_value(target_.filename()) : std::random_device{}());
    if (is_lasting) fs::remove(path_, failure);
    file_ = std::fopen(path_.c_str(), "wbx");
    if (file_ == nullptr) fail("write", name_, last_system_error());
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    if (file_ != nullptr) std::fclose(file_);
    std::error_code ignored;
    fs::remove(path_, ignored);
  }

  void commit(const std::function<void(std::FILE*)>& write) {
    write(file_);
    if (std::ferror(file_) != 0 || std::fflush(file_) != 0 ||
        (is_lasting_ && fsync(fileno(file_)) != 0) ||
        std::fclose(std::exchange(file_, nullptr)) != 0) {
      fail("write", name_, last_system_error());
    }
    std::error_code failure;
    if (fs::exists(target_)) fs::permissions(path_, fs::status(target_).permissions(), failure);
    fs::rename(path_, target_, failure);
    if (failure) fail("write", name_, failure.message());
  }

 private:
  fs::path name_, target_, path_;
  bool is_lasting_;
  std::FILE* file_ = nullptr;
};

}  // namespace

void require_file(const fs::path& path) {
  std::error_code failure;
  const fs::file_status status = fs::status(path, failure);
  if (failure) fail("read", path, failure.message());
  if (fs::is_directory(status)) fail("read", path, "it is a folder");
  if (!fs::is_regular_file(status)) fail("read", path, "it is not an ordinary file");
}

std::string read_file(const fs::path& path, uint64_t most_bytes) {
  require_file(path);
  const uint64_t size = fs::file_size(path);
  if (size > most_bytes) fail("read", path, fmt::format("the limit is {} bytes", most_bytes));
  require_memory(static_cast<double>(size), "reading " + path.string());
  std::string bytes;
  reserve_huge_pages(bytes, size);
  bytes.resize(size);
  std::ifstream file(path, std::ios::binary);
  if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) {
    fail("read", path, last_system_error());
  }
  return bytes;
}

void require_writable(const fs::path& path, std::span<const fs::path> inputs) {
  for (const fs::path& input : inputs) {
    std::error_code ignored;
    if (fs::equivalent(path, input, ignored)) {
      fail("write", path, "it is one of the inputs; choose another name with -o");
    }
  }
  const Draft trial(path);
}

void require_no_link(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_symlink(path, ignored))
    fail("write", path, "it is a link to another file; remove it, or name the output with -o");
}

void write_whole_file(const fs::path& path, std::span<const unsigned char> bytes) {
  Draft(path).commit([&](std::FILE* file) { std::fwrite(bytes.data(), 1, bytes.size(), file); });
}

void write_lasting_file(const fs::path& path, const std::function<void(std::FILE*)>& write) {
  Draft(path, true).commit(write);
}

}  // namespace lancer

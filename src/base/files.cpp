#include "base/files.h"

#include <cerrno>
#include <cstdio>
#include <fstream>

#include <fmt/format.h>

#include "base/draft.h"
#include "base/error.h"
#include "base/large_table.h"
#include "base/memory.h"

namespace lancer {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view action, const fs::path& path, std::string_view cause) {
  throw Error(fmt::format("cannot {} {}: {}", action, path.string(), cause));
}

}  // namespace

void require_file(const fs::path& path) {
  std::error_code failure;
  const fs::file_status status = fs::status(path, failure);
  if (failure) fail("read", path, failure.message());
  if (fs::is_directory(status)) fail("read", path, "it is a folder");
  if (!fs::is_regular_file(status)) fail("read", path, "it is not an ordinary file");
}

std::string read_file(const fs::path& path, uint64_t max_bytes) {
  require_file(path);
  const uint64_t size = fs::file_size(path);
  if (size > max_bytes) fail("read", path, fmt::format("the limit is {} bytes", max_bytes));
  require_memory(static_cast<double>(size), "reading " + path.string());
  std::string bytes;
  reserve_mapped(bytes, size);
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
  Draft(path).commit([&](std::FILE* file) { std::fwrite(bytes.data(), 1, bytes.size(), file); },
                     Draft::Sync::later);
}

void write_lasting_file(const fs::path& path, const std::function<void(std::FILE*)>& write) {
  Draft(path).commit(write, Draft::Sync::to_disk);
}

}  // namespace lancer

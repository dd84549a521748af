#include "base/files.h"

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <optional>
#include <random>
#include <utility>
#include <vector>

#include <fmt/ranges.h>
#include <unistd.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"

namespace lancer {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view action, const fs::path& path, std::string_view cause) {
  throw Error(fmt::format("cannot {} {}: {}", action, path.string(), cause));
}

std::string last_system_error() { return std::generic_category().message(errno); }

/// The same for names that Windows takes as one, in UTF-8 or in Latin-1.
std::string folded(const fs::path& name) {
  std::string text = lower_case(as_utf8(name.string()));
  for (size_t i = 1; i < text.size(); ++i) {
    const auto last_byte = static_cast<unsigned char>(text[i]);
    const bool is_accented_capital = text[i - 1] == '\xc3' && last_byte < 0x9f;
    if (is_accented_capital) text[i] = static_cast<char>(last_byte + 0x20);
  }
  return text;
}

std::optional<fs::path> find_ignoring_case(fs::path found, const fs::path& name) {
  std::error_code ignored;
  for (const fs::path& step : name) {
    if (fs::exists(found / step, ignored)) {
      found /= step;
      continue;
    }
    const std::string wanted = folded(step);
    std::vector<fs::path> matches;
    for (const auto& entry : fs::directory_iterator(found.empty() ? "." : found, ignored)) {
      const fs::path candidate = entry.path().filename();
      if (folded(candidate) == wanted) matches.push_back(candidate);
    }
    if (matches.size() != 1) return std::nullopt;
    found /= matches.front();
  }
  return found;
}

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
  std::string bytes(size, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) {
    fail("read", path, last_system_error());
  }
  return bytes;
}

fs::path find_referenced_file(std::string_view name, const fs::path& referrer) {
  if (name.empty() || name.find('\0') != std::string_view::npos)
    throw Error(fmt::format("'{}' cannot be the name of a file", printable(name)));
  std::string portable(name);
  std::ranges::replace(portable, '\\', '/');
  std::vector<std::string> tried;
  for (const fs::path& folder : {referrer.parent_path(), fs::path{}}) {
    if (const auto found = find_ignoring_case(folder, portable)) return *found;
    const std::string place = fs::absolute(folder / portable).lexically_normal().string();
    if (tried.empty() || tried.back() != place) tried.push_back(place);
  }
  // Exporters often write where a file was on their own machine, and put it beside the scene.
  if (portable.starts_with('/') || portable.find(':') == 1) {
    const fs::path bare = fs::path(portable).filename();
    if (const auto found = find_ignoring_case(referrer.parent_path(), bare)) return *found;
    tried.push_back(fs::absolute(referrer.parent_path() / bare).lexically_normal().string());
  }
  throw Error(fmt::format("cannot find '{}'; looked for {}", name, fmt::join(tried, " and ")));
}

std::optional<fs::path> try_referenced_file(std::string_view name, const fs::path& referrer) {
  try {
    fs::path path = find_referenced_file(name, referrer);
    require_file(path);
    return path;
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::string reference_to(const fs::path& file, const fs::path& referrer) {
  const fs::path folder =
      fs::proximate(fs::absolute(file).parent_path(), fs::absolute(referrer).parent_path());
  return (folder / file.filename()).lexically_normal().generic_string();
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

#include "job/frames.h"

#include <fstream>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "base/error.h"

namespace lancer::job {
namespace {

namespace fs = std::filesystem;

std::string line_for(const fs::path& image, Fingerprint fingerprint) {
  fingerprint["the image"] = content_hash(image);
  return digest(fingerprint);
}

}  // namespace

fs::path numbered(const fs::path& path, int frame) {
  if (path.empty()) return path;
  std::string stem = path.stem().string();
  if (stem.find('#') == std::string::npos) stem += "-####";
  const size_t first = stem.find('#');
  const size_t width = std::min(stem.find_first_not_of('#', first), stem.size()) - first;
  return path.parent_path() / (stem.replace(first, width, fmt::format("{:0{}}", frame, width)) +
                               path.extension().string());
}

FrameLog::FrameLog(const fs::path& folder) : path_(folder / name) {
  std::error_code ignored;
  if (!fs::is_regular_file(path_, ignored)) return;
  std::ifstream file(path_);
  for (std::string line; std::getline(file, line);) lines_.insert(line);
}

bool FrameLog::has(const fs::path& image, const Fingerprint& fingerprint) const {
  return fs::is_regular_file(image) && lines_.contains(line_for(image, fingerprint));
}

void FrameLog::add(const fs::path& image, const Fingerprint& fingerprint, const Console& console) {
  const auto [line, is_new] = lines_.insert(line_for(image, fingerprint));
  if (!is_new) return;
  // A download could hold a link of this name.
  const int file = open(path_.c_str(),
                        O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0666);
  if (file < 0 || dprintf(file, "%s\n", line->c_str()) < 0)
    console.warn(fmt::format("cannot write {}: {}; --resume will render {} again", path_.string(),
                             last_system_error(), image.string()));
  if (file >= 0) close(file);
}

}  // namespace lancer::job

#include "job/pieces.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/files.h"
#include "job/frames.h"

namespace lancer::job {

namespace fs = std::filesystem;

fs::path make_pieces_folder(const fs::path& whole) {
  fs::path folder = fs::path(whole).concat(".frames");
  require_no_link(folder);
  make_folder(folder);
  return folder;
}

void remove_pieces(const fs::path& folder, std::span<const fs::path> pictures) {
  std::error_code ignored;
  for (const fs::path& picture : pictures) fs::remove(picture, ignored);
  fs::remove(folder / FrameLog::name, ignored);
  fs::remove(folder, ignored);
}

void make_folder(const fs::path& folder) {
  std::error_code failure;
  if (!folder.empty()) fs::create_directories(folder, failure);
  if (failure)
    throw Error(
        fmt::format("cannot write to the folder {}: {}", folder.string(), failure.message()));
}

}  // namespace lancer::job

#include "job/rescue.h"

#include <cstdlib>

#include <fmt/format.h>

#include "base/error.h"

namespace lancer::job {

namespace fs = std::filesystem;

std::optional<fs::path> write_elsewhere(const fs::path& path,
                                        const std::function<void(const fs::path&)>& write) {
  std::error_code ignored;
  // On a machine with one disk, only the second has room when that is full.
  for (const fs::path& parent : {fs::temp_directory_path(ignored), fs::path("/dev/shm")}) {
    std::string folder = (parent / "lancer-rescued-XXXXXX").string();
    if (parent.empty() || mkdtemp(folder.data()) == nullptr) continue;
    try {
      write(folder / path.filename());
      return folder / path.filename();
    } catch (const std::exception&) {
      fs::remove(folder, ignored);
    }
  }
  return std::nullopt;
}

void write_or_rescue_image(const fs::path& path, const Image& image, const ViewTransform& view,
                           std::span<const Layer> layers, Alpha alpha) {
  const auto write = [&](const fs::path& to) { write_image(to, image, view, layers, alpha); };
  try {
    write(path);
  } catch (const Error& failure) {
    const std::optional<fs::path> rescued = write_elsewhere(path, write);
    if (!rescued) throw;
    throw Error(fmt::format("{}. The picture is in {} instead", failure.what(), rescued->string()));
  }
}

}  // namespace lancer::job

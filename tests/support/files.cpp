#include "support/files.h"

#include <cstdlib>
#include <fstream>

#include <OpenImageIO/imageio.h>
#include <unistd.h>

#include "base/files.h"

namespace lancer::test {

namespace fs = std::filesystem;

fs::path scratch(std::string_view name) {
  struct Folder {
    fs::path path = fs::temp_directory_path() / ("lancer-test-" + std::to_string(getpid()));
    ~Folder() {
      std::error_code ignored;
      fs::remove_all(path, ignored);
    }
  };
  static const Folder folder;
  const fs::path path = folder.path / name;
  fs::create_directories(path.parent_path());
  return path;
}

fs::path write_text(std::string_view name, std::string_view text) {
  const fs::path path = scratch(name);
  std::ofstream(path, std::ios::binary) << text;
  return path;
}

std::string read_text(const fs::path& path) { return read_file(path, 1U << 30U); }

fs::path write_bytes_image(std::string_view name, int width, int height, int channels,
                           const std::vector<unsigned char>& bytes) {
  const fs::path path = scratch(name);
  OIIO::ImageSpec spec(width, height, channels, OIIO::TypeDesc::UINT8);
  spec["oiio:UnassociatedAlpha"] = 1;
  const auto output = OIIO::ImageOutput::create(path.string());
  output->open(path.string(), spec);
  output->write_image(OIIO::TypeDesc::UINT8, bytes.data());
  output->close();
  return path;
}

std::optional<fs::path> corpus(std::string_view name) {
  const char* root = std::getenv("LANCER_CORPUS");
  return root == nullptr ? std::nullopt : std::optional(fs::path(root) / name);
}

}  // namespace lancer::test

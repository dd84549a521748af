#pragma once

#include <map>

#include "formats/gltf/file.h"

namespace lancer::gltf {

/// The bytes of a file's buffer views. Each is read or decompressed once, when it is first needed.
class Buffers {
 public:
  /// The files that are read are added to `files`.
  Buffers(const File& file, std::vector<std::filesystem::path>& files)
      : file_(file), files_(files) {}

  struct View {
    std::string_view bytes;
    size_t stride = 0;  ///< 0 if its elements are packed.
  };
  View view(Json index);

 private:
  std::string_view buffer(Json index);
  std::string_view slice(Json owner);
  std::string decompressed(Json meshopt);

  const File& file_;
  std::vector<std::filesystem::path>& files_;
  std::map<Json, std::string> bytes_;  ///< Of buffers, and of compressed views.
};

}  // namespace lancer::gltf

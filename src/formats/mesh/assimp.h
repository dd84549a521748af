#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <assimp/Importer.hpp>
#include <assimp/scene.h>

#include "base/diagnostics.h"
#include "image/read.h"
#include "math/affine.h"
#include "scene/mesh.h"

namespace lancer {

/// A file as Assimp has read it, in triangles.
class AssimpFile {
 public:
  /// Reads `content` in place of the file if it is given. Throws `Error` with Assimp's reason.
  AssimpFile(const std::filesystem::path& path, std::optional<std::string> content,
             Diagnostics& diagnostics);

  const aiScene& operator*() const { return *scene_; }
  const aiScene* operator->() const { return scene_; }

  /// The other files that it names: those that were read, and those that were not found.
  const std::vector<std::filesystem::path>& side_files() const { return side_files_; }
  const std::vector<std::string>& missing_files() const { return missing_files_; }

 private:
  std::vector<std::filesystem::path> side_files_;
  std::vector<std::string> missing_files_;
  Assimp::Importer importer_;
  const aiScene* scene_ = nullptr;
};

inline Affine to_affine(const aiMatrix4x4& m) {
  return {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}

/// Adds a part's triangles, moved by `frame`, with v = 0 at an image's top and colours as stored.
/// Where only some parts have normals, (u, v) or colours, the others get 0, 0 and white.
void append_part(const aiMesh& part, const Affine& frame, bool with_normals, scene::Mesh& mesh);

/// An image that is inside the file.
Bitmap decode_embedded(const aiTexture& image);

}  // namespace lancer

#pragma once

#include <map>

#include "image/texels.h"
#include "scene/description.h"

namespace lancer {

/// Reads the images that a mesh file names, each once. One that is missing or broken is a warning,
/// since models are often passed on without them and are still worth seeing.
class MeshImages {
 public:
  MeshImages(scene::Description& scene, Diagnostics& diagnostics)
      : scene_(scene), diagnostics_(diagnostics) {}

  /// Looks for the file, and lists it among the scene's so that no output replaces it.
  const std::optional<std::filesystem::path>& find(std::string_view name,
                                                   const std::filesystem::path& referrer);

  /// Empty after a warning at that place of the source, which is the file that names it.
  Id<scene::Texture> read(std::string_view name, const Source& source, SourceOffset at);

  /// An image made from others, of the size of the widest. All who ask with the same `recipe` share
  /// it.
  Id<scene::Texture> derive(const std::string& recipe, std::vector<TextureImage::Shared> sources,
                            TextureImage::Combine combine);

  bool has_holes(Id<scene::Texture> id);
  /// Exporters write normal maps as bump maps. Those are blue, where a height map is grey.
  bool looks_like_normals(Id<scene::Texture> id);

 private:
  scene::Description& scene_;
  Diagnostics& diagnostics_;
  std::map<std::pair<std::string, std::string>, std::optional<std::filesystem::path>> found_;
  std::map<std::filesystem::path, Id<scene::Texture>> textures_;
  std::map<std::string, Id<scene::Texture>> derived_;
  std::map<Id<scene::Texture>, bool> has_holes_, looks_like_normals_;
};

}  // namespace lancer

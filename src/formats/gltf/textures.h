#pragma once

#include "formats/gltf/buffers.h"
#include "scene/description.h"

namespace lancer::gltf {

/// Reads a file's images, each once and only if it is used.
class Textures {
 public:
  /// Lists the files of all the images among the scene's, so that no output replaces one.
  Textures(const File& file, Buffers& buffers, scene::Description& scene);

  /// From a material's "...Texture", which may be absent.
  Id<scene::TextureMap> map(Json info, bool holds_color);

  bool has_holes(Id<scene::Texture> id);

 private:
  Id<scene::Texture> texture(Json image);

  const File& file_;
  Buffers& buffers_;
  scene::Description& scene_;
  std::map<Json, Id<scene::Texture>> textures_;
  std::map<Id<scene::Texture>, bool> has_holes_;
};

}  // namespace lancer::gltf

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

  /// One channel of it, which holds a number. Nothing if that is the alpha, and it has none.
  Id<scene::TextureMap> channel(Json info, TextureChannel picked);
  /// The same, laid out from one number at 0 to another at 1.
  Id<scene::TextureMap> range(Json info, TextureChannel picked, float from, float to);

  /// A large image is not decoded to tell.
  bool may_have_holes(Id<scene::Texture> id);

 private:
  Id<scene::Texture> texture(Json image);

  const File& file_;
  Buffers& buffers_;
  scene::Description& scene_;
  std::map<Json, Id<scene::Texture>> textures_;
  std::map<Id<scene::Texture>, bool> has_holes_;
};

}  // namespace lancer::gltf

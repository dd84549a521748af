#pragma once

#include <map>

#include "formats/gltf/file.h"
#include "scene/description.h"

namespace lancer::gltf {

class Materials {
 public:
  Materials(const File& file, scene::Description& scene) : file_(file), scene_(scene) {}

  /// What `mesh` wears, given its material's entry. Empty if it has neither that nor colours.
  scene::Finish finish(const Json* entry, const scene::Mesh& mesh);

 private:
  scene::Material read(const Json& entry);
  void read_alpha(const Json& entry, float factor, scene::Material& material);
  void read_glass(const Json& entry, scene::Material& material);
  Id<scene::TextureMap> map(const Json& owner, const char* name, bool holds_color);
  Id<scene::Texture> texture(size_t image);

  const File& file_;
  scene::Description& scene_;
  std::map<std::pair<const Json*, scene::VertexColors>, Id<scene::Material>> fronts_;
  std::map<Id<scene::Material>, Id<scene::Material>> unseen_backs_;
  std::map<size_t, Id<scene::Texture>> textures_;
};

/// A list of at least three numbers, none below 0.
Rgb color_in(const Json& object, const char* name, Rgb otherwise);

}  // namespace lancer::gltf

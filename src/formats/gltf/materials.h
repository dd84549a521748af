#pragma once

#include "formats/gltf/layers.h"

namespace lancer::gltf {

/// Adds a file's materials to a scene as they are needed.
class Materials {
 public:
  Materials(const File& file, Buffers& buffers, scene::Description& scene)
      : scene_(scene), textures_(file, buffers, scene) {}

  /// What a mesh wears if its primitive has the material `entry`, which may be absent.
  scene::Finish finish(Json entry, const scene::Mesh& mesh);

 private:
  scene::Material read(Json entry);
  void read_alpha(Json entry, float factor, scene::Material& material);
  void read_glass(Json entry, scene::Material& material);

  scene::Description& scene_;
  Textures textures_;
  std::map<std::pair<Json, VertexColors>, Id<scene::Material>> fronts_;
  std::map<Id<scene::Material>, Id<scene::Material>> unseen_backs_;
};

}  // namespace lancer::gltf

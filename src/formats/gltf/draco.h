#pragma once

#include "formats/gltf/accessor.h"

namespace draco {
class Mesh;
}

namespace lancer::gltf {

/// A primitive that KHR_draco_mesh_compression holds.
class DracoMesh {
 public:
  DracoMesh(Json extension, Buffers& buffers);

  /// Three for each triangle.
  std::vector<uint32_t> indices() const;
  /// The numbers of one attribute, in the type of its accessor. Empty if it is not compressed.
  std::optional<std::string> attribute(std::string_view name, Json accessor) const;

 private:
  Json extension_;
  std::shared_ptr<const draco::Mesh> mesh_;
};

}  // namespace lancer::gltf

#pragma once

#include <span>

#include "formats/gltf/materials.h"
#include "formats/gltf/primitive.h"

namespace lancer::gltf {

/// Adds the primitives of a file's meshes to a scene, wherever its nodes use them.
class Meshes {
 public:
  Meshes(const File& file, Buffers& buffers, std::optional<size_t> variant, scene::Rig& rig,
         scene::Description& scene)
      : file_(file),
        buffers_(buffers),
        variant_(variant),
        rig_(rig),
        scene_(scene),
        reader_(file, buffers),
        materials_(file, buffers, scene) {}

  /// `rig_node` is this use of the file's `node`. The joints of its skin are still the file's
  /// nodes.
  void place(Json node, uint32_t rig_node, bool has_animated_weights);

  /// Follows the last `place`. Throws `Error` if there is nothing to see.
  void complete();
  /// Follows the posing of the rig, since what a mesh wears depends on its shape.
  void bind_materials();

  /// Shared with the rig's deformations.
  const std::map<Json, std::shared_ptr<std::vector<scene::Joint>>>& skins() const { return skins_; }

 private:
  struct Primitive {
    std::shared_ptr<scene::Deformable> source;
    Id<scene::Mesh> at_rest;  ///< Shared by the nodes that do not deform it.
  };
  /// Objects with ids in a row, which show one mesh.
  struct Use {
    Json material;
    Id<scene::Mesh> mesh;
    uint32_t first_object, end_object;
  };

  Primitive& primitive(Json entry);
  Json material_of(Json entry) const;
  std::shared_ptr<const std::vector<scene::Joint>> skin_for(Json node,
                                                            const scene::Deformable& source);
  void add_objects(Json entry, Id<scene::Mesh> mesh, std::span<const Affine> frames,
                   scene::ObjectId parent);
  void add_clouds();

  const File& file_;
  Buffers& buffers_;
  std::optional<size_t> variant_;
  scene::Rig& rig_;
  scene::Description& scene_;
  PrimitiveReader reader_;
  Materials materials_;
  std::map<Json, Primitive> primitives_;
  std::map<Json, std::shared_ptr<std::vector<scene::Joint>>> skins_;
  std::vector<Use> uses_;
  std::vector<std::pair<Json, uint32_t>> clouds_;  ///< Primitives of points, and their rig nodes.
  double triangles_ = 0;
};

}  // namespace lancer::gltf

#pragma once

#include <map>
#include <memory>
#include <vector>

#include "compile/geometry/geometry.h"
#include "device/cpu/mesh_bvhs.h"
#include "device/cpu/shape_bvh.h"

namespace lancer::cpu {

/// The hierarchies over a geometry. Throws `Error` if there are too many triangles.
class Accelerator {
 public:
  /// Those of meshes are taken from `earlier` if it is another frame of one animation.
  explicit Accelerator(std::shared_ptr<const compile::Geometry> geometry,
                       const Accelerator* earlier = nullptr);

  /// For an opaque, infinite primitive that has been added to the geometry since.
  void add_infinite(uint32_t primitive) { opaque_shapes_.unlisted.push_back(primitive); }

  const compile::Geometry& geometry() const { return *geometry_; }
  const MeshBvhs& meshes() const { return meshes_; }
  const ShapeBvh& opaque_shapes() const { return opaque_shapes_; }
  const ShapeBvh& clear_shapes() const { return clear_shapes_; }

 private:
  std::shared_ptr<const compile::Geometry> geometry_;
  MeshBvhs meshes_;
  ShapeBvh opaque_shapes_, clear_shapes_;
};

}  // namespace lancer::cpu

#include "device/cpu/accelerator.h"

namespace lancer::cpu {
namespace {

const MeshBvhs* reusable(const Accelerator* earlier, const compile::Geometry& geometry) {
  return earlier != nullptr &&
                 geometry.mesh_sources.is_unchanged_copy_of(earlier->geometry().mesh_sources)
             ? &earlier->meshes()
             : nullptr;
}

}  // namespace

Accelerator::Accelerator(std::shared_ptr<const compile::Geometry> geometry,
                         const Accelerator* earlier)
    : geometry_(std::move(geometry)),
      meshes_(build_mesh_bvhs(*geometry_, reusable(earlier, *geometry_))),
      opaque_shapes_(build_shape_bvh(*geometry_, geometry_->opaque.shapes)),
      clear_shapes_(build_shape_bvh(*geometry_, geometry_->clear.shapes)) {}

}  // namespace lancer::cpu

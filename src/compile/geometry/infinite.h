#pragma once

#include "compile/geometry/geometry.h"

namespace lancer::compile {

/// Compiles one more object, which must be an opaque, infinite plane in world space with a material
/// of its own, and returns its primitive. Such an object is in no BVH, so none need be built again.
uint32_t append_infinite_plane(Geometry& geometry, const scene::Description& description,
                               scene::ObjectId id);

}  // namespace lancer::compile

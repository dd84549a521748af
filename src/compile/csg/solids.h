#pragma once

#include "compile/csg/boolean_tree.h"
#include "compile/geometry/meshes.h"

namespace lancer::compile {

/// Appends a tree that is not empty to the geometry's leaves, gates and boxes.
/// Returns the index of its solid.
uint32_t add_solid(const scene::Description& scene, const BooleanTree& tree, MeshStore& meshes,
                   Geometry& geometry);

}  // namespace lancer::compile

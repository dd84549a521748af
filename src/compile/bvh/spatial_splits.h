#pragma once

#include "compile/bvh/builder.h"
#include "kernel/geometry/shapes/mesh.h"

namespace lancer::compile {

/// Each piece costs memory and time to build, which a small mesh can well afford.
constexpr size_t max_extra_references(size_t triangles) {
  return std::min(8 * triangles, 200'000 + triangles / 10);
}

/// A long thin triangle that lies diagonally has a box that is nearly all air, and that many rays
/// enter for nothing. This gives such a triangle several references, each around one piece of it
/// (after Karras and Aila, "Fast Parallel Construction of High-Quality Bounding Volume
/// Hierarchies", 2013). The ids are triangles of `meshes`.
void split_slivers(const kernel::MeshArrays& meshes, std::vector<BvhReference>& references);

}  // namespace lancer::compile

#pragma once

#include <map>
#include <vector>

#include "compile/geometry/geometry.h"
#include "kernel/geometry/mesh_instance.h"

namespace lancer::cpu {

/// Up to 16 triangles, to be tested against one ray at once. It has rows of `size` numbers: nine
/// for the corners, axis by axis, then the triangles' indices, then their tags. The size is even; a
/// spare triangle is NaN.
class TriangleLeaf {
 public:
  static constexpr size_t rows = 11, face_row = 9, tag_row = 10;
  static constexpr size_t max_pairs = size_t{1} << 27U;

  /// What its parent keeps.
  static uint32_t encode(size_t first_pair, size_t pairs) { return first_pair << 3U | (pairs - 1); }
  static size_t offset_of(uint32_t child) { return 2 * rows * (child >> 3U & (max_pairs - 1)); }

  TriangleLeaf(const float* leaves, uint32_t child)
      : data_(leaves + offset_of(child)), size_(2 * (child & 7U) + 2) {}

  int size() const { return static_cast<int>(size_); }
  const float* row(size_t index) const { return data_ + index * size_; }

 private:
  const float* data_;
  size_t size_;
};

/// The hierarchies of all meshes that are not in a boolean, in shared arrays.
struct MeshBvhs {
  std::vector<kernel::BvhNode> nodes;
  std::vector<float> leaves;

  /// For each layer, one over its baked triangles and one over its instances, unless empty. The
  /// opaque come first. Their floats are all measured from the geometry's `mesh_origin`.
  std::vector<kernel::Bvh> roots;
  size_t opaque_roots = 0;
  Bounds bounds;
  int depth = 0;  ///< Through an instance too.

  std::vector<kernel::MeshInstance> instances;
  /// They come first in the arrays, so that the next frame can copy them.
  std::vector<kernel::Bvh> prototypes;
  std::map<Id<scene::Mesh>, uint32_t> prototype_of_mesh;
  size_t prototype_nodes = 0, prototype_leaves = 0;
};

MeshBvhs build_mesh_bvhs(const compile::Geometry& geometry, const MeshBvhs* earlier);

}  // namespace lancer::cpu

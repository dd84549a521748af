#pragma once

#include <vector>

#include <embree4/rtcore.h>

#include "kernel/shapes/mesh.h"
#include "kernel/solids/box_tree.h"

namespace lancer::render {

/// Up to eight triangles, laid out to be tested against one ray at once. The unused are NaN.
struct alignas(64) TriangleBlock {
  static constexpr int width = kernel::BoxNode::width;

  std::array<std::array<std::array<float, width>, 3>, 3> corners;  ///< [corner][axis][triangle]
  std::array<uint32_t, width> triangles;

  kernel::Triangle triangle(int i) const {
    const auto at = [&](int k) {
      return Vec3{corners[k][0][i], corners[k][1][i], corners[k][2][i]};
    };
    return {at(0), at(1), at(2)};
  }
};

/// A hierarchy for rays that go every way; rounds-inl.h traces it. An item of a node is a block.
struct TriangleTree {
  static constexpr int deepest = 32;

  std::vector<kernel::BoxNode> nodes;  ///< The root is the first.
  std::vector<TriangleBlock> blocks;

  Bounds bounds;  ///< In the world, with a margin for rounding.
};

/// Embree's builder arranges `count` triangles from `first` on. If it fails, the device says why.
TriangleTree build_triangle_tree(RTCDevice device, const kernel::MeshArrays& meshes, uint32_t first,
                                 size_t count, const Bounds& bounds);

}  // namespace lancer::render

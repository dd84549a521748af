#pragma once

#include "device/cpu/trees/tree.h"
#include "kernel/geometry/shapes/mesh.h"

namespace lancer::cpu {

/// Up to eight triangles, laid out to be tested against one ray at once. The unused are NaN.
struct alignas(64) TriangleBlock {
  static constexpr int width = kernel::BvhNode::width;

  std::array<std::array<std::array<float, width>, 3>, 3> corners;  ///< [corner][axis][triangle]
  Bunch triangles;

  kernel::Triangle triangle(int i) const {
    const auto at = [&](int k) {
      return Vec3{corners[k][0][i], corners[k][1][i], corners[k][2][i]};
    };
    return {at(0), at(1), at(2)};
  }
};

/// Its items are blocks.
struct TriangleTree : Tree {
  std::vector<TriangleBlock> blocks;
};

/// Arranges `count` triangles from `first` on into a tree that has its origin and bounds.
void plant_triangles(TriangleTree& tree, RTCDevice device, const kernel::MeshArrays& meshes,
                     uint32_t first, size_t count);

}  // namespace lancer::cpu

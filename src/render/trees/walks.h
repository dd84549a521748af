#pragma once

#include "kernel/ray_batch.h"
#include "render/trees/tree.h"

namespace lancer::render {

/// Where each ray of a batch has got to in a `Tree`.
struct TreeWalks {
  struct alignas(64) Floats3 {
    kernel::PerRay<float> x, y, z;

    void set(int i, Vec3 v) {
      x[i] = static_cast<float>(v.x);
      y[i] = static_cast<float>(v.y);
      z[i] = static_cast<float>(v.z);
    }
  };

  /// The children that a ray has yet to visit, and where it enters them. The odd number of cache
  /// lines keeps the stacks from competing for the same few places in the cache.
  struct alignas(64) Stack {
    static constexpr int room = kernel::BoxNode::width * (Tree::deepest + 1);

    std::array<uint32_t, room> children;
    std::array<float, room> entries;
  };

  // The floats count from `start`, where the ray enters the tree.
  alignas(64) kernel::PerRay<double> start;
  Floats3 origin, pace;
  kernel::PerRay<float> reach;

  kernel::PerRay<Stack> stacks;
  kernel::PerRay<int> heights;
  kernel::PerRay<uint32_t> next;

  // Among triangles: two axes at right angles to the ray, and the nearest hit so far.
  Floats3 right, up;
  kernel::PerRay<uint32_t> triangle;
  kernel::PerRay<double> distance;
};

}  // namespace lancer::render

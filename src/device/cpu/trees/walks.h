#pragma once

#include "device/cpu/ray_batch.h"
#include "device/cpu/trees/tree.h"

namespace lancer::cpu {

/// Where each ray of a batch has got to in a `Tree`.
struct TreeWalks {
  struct alignas(64) Floats3 {
    PerRay<float> x, y, z;

    void set(int i, Vec3 v) {
      x[i] = static_cast<float>(v.x);
      y[i] = static_cast<float>(v.y);
      z[i] = static_cast<float>(v.z);
    }
  };

  /// The children that a ray has yet to visit, and where it enters them. The odd number of cache
  /// lines keeps the stacks from competing for the same few places in the cache.
  struct alignas(64) Stack {
    static constexpr int room = kernel::BvhNode::width * (Tree::deepest + 1);

    std::array<uint32_t, room> children;
    std::array<float, room> entries;
  };

  // The floats count from `start`, where the ray enters the tree.
  alignas(64) PerRay<double> start;
  Floats3 origin, pace;
  PerRay<float> t_max;

  PerRay<Stack> stacks;
  PerRay<int> heights;
  PerRay<uint32_t> next;

  // Among triangles: two axes at right angles to the ray, and the nearest hit so far.
  Floats3 right, up;
  PerRay<uint32_t> triangle;
  PerRay<double> distance;
};

}  // namespace lancer::cpu

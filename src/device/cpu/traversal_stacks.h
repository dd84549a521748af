#pragma once

#include <vector>

#include "kernel/geometry/bvh.h"

namespace lancer::cpu {

/// For each ray that a `StreamTraversal` has under way, the children that it has yet to visit and
/// where it enters them.
struct TraversalStacks {
  /// Enough rays to hide the wait for memory, and few enough for the first-level cache.
  static constexpr int count = 64;
  /// Up to this height, a stack's children are taken nearest first.
  static constexpr int unordered = 48;

  /// Under a stack, since its top is read as a whole register.
  static constexpr int spare = 16;

  /// An odd number of cache lines keeps the stacks from competing for a few places in the cache.
  explicit TraversalStacks(int depth)
      : size(((unordered + (depth + 3) * kernel::BvhNode::width) / 16 | 1) * 16 + 32),
        children(depth > 0 ? count * size : 0),
        entries(children.size()) {}

  int size;
  std::vector<uint32_t> children;
  std::vector<float> entries;
};

}  // namespace lancer::cpu

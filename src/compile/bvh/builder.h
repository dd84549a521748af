#pragma once

#include <functional>
#include <span>
#include <vector>

#include "kernel/geometry/bvh.h"

// The one builder, for triangles, instances, exact shapes, the leaves of booleans, and photons.
// The tree is the same at any thread count.

namespace lancer::compile {

/// A box around something, or around a piece of it, in the floats of a tree.
struct alignas(32) BvhReference {
  Vec3f low;
  uint32_t id = 0;
  Vec3f high;
  uint32_t owner = 0;  ///< For the caller.
};

struct LeafRule {
  uint32_t max_size = 1;
  /// Is called for each leaf in turn, and returns the 31 bits that its parent keeps.
  std::function<uint32_t(std::span<const BvhReference>)> encode =
      [](std::span<const BvhReference> leaf) { return leaf[0].id; };
};

/// Appends the nodes of a tree over `references`, which are measured from `origin`, and reorders
/// them so that each leaf's are side by side.
kernel::Bvh build_bvh(std::span<BvhReference> references, Vec3 origin, const LeafRule& leaves,
                      std::vector<kernel::BvhNode>& nodes);

struct BvhItem {
  Bounds bounds;
  uint32_t id = 0;
};

/// How much to grow boxes inside `bounds`, so that a ray rounded to floats meets all those that
/// the true ray does.
inline double float_margin(const Bounds& bounds) {
  return 0x1p-20 * bounds.diagonal() + 0x1p-46 * bounds.magnitude();
}

/// The same for finite boxes in doubles, with one in each leaf. `origin` is by default their
/// middle.
kernel::Bvh build_bvh(std::span<const BvhItem> items, std::vector<kernel::BvhNode>& nodes,
                      const Vec3* origin = nullptr);

}  // namespace lancer::compile

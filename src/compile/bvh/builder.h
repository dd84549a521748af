#pragma once

#include <span>
#include <vector>

#include "kernel/geometry/bvh.h"

namespace lancer::compile {

struct BvhItem {
  Bounds bounds;
  uint32_t id = 0;
};

/// How much to grow boxes inside `bounds`, so that a ray rounded to floats meets all those that
/// the true ray does.
inline double float_margin(const Bounds& bounds) {
  return 0x1p-20 * bounds.diagonal() + 0x1p-46 * bounds.magnitude();
}

/// Appends the nodes of a tree over `items`, which must be finite and which it reorders.
kernel::Bvh build_bvh(std::span<BvhItem> items, std::vector<kernel::BvhNode>& nodes);

}  // namespace lancer::compile

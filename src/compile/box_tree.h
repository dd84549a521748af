#pragma once

#include <span>
#include <vector>

#include "kernel/solids/box_tree.h"

namespace lancer::compile {

struct BoxItem {
  Bounds bounds;
  uint32_t id = 0;
};

/// How much to grow boxes inside `bounds`, so that a ray rounded to floats meets all those that
/// the true ray does.
inline double float_margin(const Bounds& bounds) {
  return 0x1p-20 * bounds.diagonal() + 0x1p-46 * bounds.magnitude();
}

/// Appends the nodes of a tree over `items`, which must be finite and which it reorders.
kernel::BoxTree build_box_tree(std::span<BoxItem> items, std::vector<kernel::BoxNode>& nodes);

/// Calls `visit(id)` for each item whose box meets `query`, and for a few that nearly do.
template <class Visit>
void for_each_overlap(const kernel::BoxTree& tree, std::span<const kernel::BoxNode> nodes,
                      const Bounds& query, Visit visit) {
  using kernel::BoxNode;
  if (tree.root == kernel::none) return;
  const Vec3 low = query.low - tree.bounds.center();
  const Vec3 high = query.high - tree.bounds.center();
  std::array<uint32_t, kernel::box_stack_size> stack;
  stack[0] = tree.root;
  for (int top = 1; top > 0;) {
    const BoxNode& node = nodes[stack[--top]];
    for (int i = 0; i < BoxNode::width && node.children[i] != kernel::none; ++i) {
      const auto meets = [&](int axis) {
        const size_t wall = 2 * static_cast<size_t>(axis);
        return node.walls[wall][i] <= high[axis] && node.walls[wall + 1][i] >= low[axis];
      };
      if (!meets(0) || !meets(1) || !meets(2)) continue;
      if ((node.children[i] & BoxNode::item_bit) != 0) {
        visit(node.children[i] & ~BoxNode::item_bit);
      } else {
        stack[top++] = node.children[i];
      }
    }
  }
}

}  // namespace lancer::compile

#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "kernel/geometry/shapes/shape.h"
#include "math/bounds.h"

namespace lancer::kernel {

/// Eight boxes, laid out to be tested against one ray at once.
struct alignas(32) BvhNode {
  static constexpr int width = 8;
  /// Marks a child that is an item and not another node.
  static constexpr uint32_t item_bit = 1U << 31U;

  /// Low x, high x, low y, and so on. An unused child has an empty box.
  std::array<std::array<float, width>, 6> planes;
  std::array<uint32_t, width> children;
};

/// A bounding volume hierarchy. Its boxes are floats measured from the centre of `bounds`, and are
/// grown to cover the rounding of a ray to floats.
struct Bvh {
  Bounds bounds;
  uint32_t root = none;
};

/// A ray in the floats of one tree. It starts where the true ray reaches the tree, at t = `start`.
struct BvhRay {
  double start = 0;
  std::array<float, 3> origin{}, inv_direction{};
  std::array<uint32_t, 3> near_plane{};
};

/// Returns false if the ray misses the tree between `from` and `to`.
inline bool approach(const Bvh& tree, const Ray& ray, double from, double to, BvhRay& result) {
  if (tree.root == none) return false;
  // A pace that is huge but finite keeps 0 × infinity out of the box tests.
  const double least = 1e-18 * max_magnitude(ray.direction);
  std::array<double, 3> inv_direction{};
  for (int axis = 0; axis < 3; ++axis) {
    const double d = ray.direction[axis];
    inv_direction[axis] = 1 / (std::abs(d) < least ? least : d);
    const double at_low = (tree.bounds.low[axis] - ray.origin[axis]) * inv_direction[axis];
    const double at_high = (tree.bounds.high[axis] - ray.origin[axis]) * inv_direction[axis];
    from = std::max(from, std::min(at_low, at_high));
    to = std::min(to, std::max(at_low, at_high));
  }
  if (from > to) return false;
  result.start = from;
  const Vec3 origin = ray.at(from) - tree.bounds.center();
  for (int axis = 0; axis < 3; ++axis) {
    result.origin[axis] = static_cast<float>(origin[axis]);
    result.inv_direction[axis] = static_cast<float>(inv_direction[axis]);
    result.near_plane[axis] = 2 * axis + (inv_direction[axis] < 0 ? 1 : 0);
  }
  return true;
}

/// Where a ray enters each box of a node, counted from its `start`.
///
/// The kernel's callers bring the test itself, written for their instruction set:
///   uint32_t Boxes::enter(const BoxNode&, const BoxRay&, float from, float to, BoxEntries&)
/// returns a bit for each box that the ray is in somewhere between `from` and `to`.
using BoxEntries = std::array<float, BvhNode::width>;

/// The builder keeps trees shallow enough for a stack of this size.
inline constexpr int box_tree_depth = 64;
inline constexpr int box_stack_size = box_tree_depth * BvhNode::width;

/// Calls `visit(id)` for each item whose box meets `query`, and for a few that nearly do.
template <class Visit>
void for_each_overlap(const Bvh& tree, std::span<const BvhNode> nodes, const Bounds& query,
                      Visit visit) {
  if (overlap(tree.bounds, query).is_empty()) return;
  const Vec3f low = narrow(query.low - tree.bounds.center());
  const Vec3f high = narrow(query.high - tree.bounds.center());
  std::array<uint32_t, box_stack_size> stack;
  stack[0] = tree.root;
  for (int top = 1; top > 0;) {
    const auto& [planes, children] = nodes[stack[--top]];
    std::array<float, BvhNode::width> gaps;
    for (int i = 0; i < BvhNode::width; ++i) {
      const float x = std::max(planes[0][i] - high.x, low.x - planes[1][i]);
      const float y = std::max(planes[2][i] - high.y, low.y - planes[3][i]);
      gaps[i] = std::max(std::max(x, y), std::max(planes[4][i] - high.z, low.z - planes[5][i]));
    }
    for (int i = 0; i < BvhNode::width; ++i) {
      if (gaps[i] > 0 || children[i] == none) continue;
      if ((children[i] & BvhNode::item_bit) != 0) {
        visit(children[i] & ~BvhNode::item_bit);
      } else {
        stack[top++] = children[i];
      }
    }
  }
}

}  // namespace lancer::kernel

#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "kernel/geometry/shapes/shape.h"
#include "math/bounds.h"

namespace lancer::kernel {

/// Boxes that are laid out to be tested against one ray at once.
struct alignas(32) BvhNode {
  static constexpr int width = 8;
  /// Marks a child that is a leaf and not another node. Its other bits are for the tree's owner.
  static constexpr uint32_t leaf_bit = 1U << 31U;

  /// Low x, high x, low y, and so on. An unused child is `none`, and has an empty box.
  std::array<std::array<float, width>, 6> planes;
  std::array<uint32_t, width> children;
};

/// A bounding volume hierarchy, whose nodes are in an array that many may share.
struct Bvh {
  static constexpr int max_depth = 40;
  static constexpr int stack_size = max_depth * BvhNode::width;

  Bounds bounds;  ///< With a margin for rounding.
  Vec3 origin;    ///< The zero of its floats.
  uint32_t root = none;
  int depth = 0;  ///< In nodes.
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
  // An inverse that is huge but finite keeps 0 × infinity out of the box tests.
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
  const Vec3 origin = ray.at(from) - tree.origin;
  for (int axis = 0; axis < 3; ++axis) {
    result.origin[axis] = static_cast<float>(origin[axis]);
    result.inv_direction[axis] = static_cast<float>(inv_direction[axis]);
    result.near_plane[axis] = 2 * axis + (inv_direction[axis] < 0 ? 1 : 0);
  }
  return true;
}

/// Where a ray enters each box of a node, counted from its `start`.
using BoxEntries = std::array<float, BvhNode::width>;

/// The slab test, one box at a time. A device may bring its own, written for its instruction set.
struct ScalarBoxes {
  /// Returns a bit for each box that the ray is in somewhere between `from` and `to`.
  static uint32_t enter(const BvhNode& node, const BvhRay& ray, float from, float to,
                        BoxEntries& entries) {
    uint32_t entered = 0;
    for (uint32_t i = 0; i < BvhNode::width; ++i) {
      const auto t_at = [&](int axis, uint32_t side) {
        return (node.planes[ray.near_plane[axis] ^ side][i] - ray.origin[axis]) *
               ray.inv_direction[axis];
      };
      entries[i] = max(max(from, t_at(0, 0)), max(t_at(1, 0), t_at(2, 0)));
      if (entries[i] <= min(min(to, t_at(0, 1)), min(t_at(1, 1), t_at(2, 1)))) entered |= 1U << i;
    }
    return entered;
  }
};

/// Calls `visit(id)` for each leaf whose box meets `query`, and for a few that nearly do. If it
/// returns a `bool`, false ends the search.
template <class Visit>
void for_each_overlap(const Bvh& tree, std::span<const BvhNode> nodes, const Bounds& query,
                      Visit visit) {
  if (overlap(tree.bounds, query).is_empty()) return;
  const Vec3f low = narrow(query.low - tree.origin);
  const Vec3f high = narrow(query.high - tree.origin);
  std::array<uint32_t, Bvh::stack_size> stack;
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
      if (children[i] < BvhNode::leaf_bit) {
        stack[top++] = children[i];
      } else if constexpr (std::is_void_v<decltype(visit(0U))>) {
        visit(children[i] - BvhNode::leaf_bit);
      } else if (!visit(children[i] - BvhNode::leaf_bit)) {
        return;
      }
    }
  }
}

/// Calls `visit(id)` for each leaf whose box a ray meets before `t_max`, in no order.
template <class Visit>
void for_each_along(const Bvh& tree, std::span<const BvhNode> nodes, const Ray& ray, double t_max,
                    Visit visit) {
  BvhRay rounded;
  if (!approach(tree, ray, 0, t_max, rounded)) return;
  std::array<uint32_t, Bvh::stack_size> stack;
  stack[0] = tree.root;
  for (int top = 1; top > 0;) {
    const BvhNode& node = nodes[stack[--top]];
    BoxEntries entries;
    uint32_t entered =
        ScalarBoxes::enter(node, rounded, 0, static_cast<float>(t_max - rounded.start), entries);
    for (; entered != 0; entered &= entered - 1) {
      const uint32_t child = node.children[std::countr_zero(entered)];
      if (child < BvhNode::leaf_bit) {
        stack[top++] = child;
      } else if (child != none) {
        visit(child - BvhNode::leaf_bit);
      }
    }
  }
}

}  // namespace lancer::kernel

#pragma once

#include <hwy/cache_control.h>

#include "device/cpu/trace/float_ray.h"
#include "device/cpu/traversal_stacks.h"

namespace lancer::cpu {

HWY_INLINE void prefetch_lines(const void* start, size_t bytes) {
  for (size_t offset = 0; offset < bytes; offset += 64)
    hwy::Prefetch(static_cast<const char*>(start) + offset);
}

/// Takes rays that are unlike through a BVH in rounds, each ray one step in each round.
///
/// A ray that is traced alone mostly waits: for its next node to come from memory, and for the
/// processor to recover from guessing what kind of node that is. Here the node is fetched while the
/// other rays take their turns, and the kind only picks a list, so there is nothing to guess.
template <bool any_hit>
class StreamTraversal {
 public:
  StreamTraversal(const BvhNode* nodes, TraversalStacks& stacks)
      : nodes_(nodes),
        children_(stacks.children.data()),
        entries_(stacks.entries.data()),
        stack_size_(stacks.size) {}

  FloatRay<float>& ray(int i) { return rays_[i]; }

  /// The chosen ones of the rays from `first` on will be traced.
  void add(int first, const FloatRay<Floats>& rays, Bools chosen) {
    scatter(rays_.data(), Ints::iota() + first, rays);
    (Ints::iota() + first).compress(chosen, &waiting_[waiting_count_]);
    waiting_count_ += count_of(chosen);
  }

  HWY_INLINE void push(FloatRay<float>& ray, uint32_t child) {
    children_[ray.top] = child;
    entries_[ray.top++] = 0;
  }

  /// A ray starts at its `child`, and `leaves.begin(i)` may push more roots.
  /// `leaves.prefetch(child)` comes before `leaves.visit(rays)`, which may shorten `t_max`. If a
  /// ray has nothing left above its `bottom`, `leaves.resume(i)` may lower that and return true.
  template <class Leaves>
  void run(Leaves& leaves) {
    int next = 0;
    const auto start_next = [&](int stack) {
      const int i = waiting_[next++];
      stack_of_[i] = rays_[i].bottom = rays_[i].top = stack;
      leaves.begin(i);
      at_node_.add(i);
    };
    for (int k = 0; k < std::min(waiting_count_, TraversalStacks::count); ++k)
      start_next(k * stack_size_ + TraversalStacks::spare);
    while (!at_node_.empty() || !at_leaf_.empty() || !moving_.empty()) {
      for (const int i : at_node_) push_children(rays_[i]);
      leaves.visit(at_leaf_);
      moving_.append(at_node_.take());
      moving_.append(at_leaf_.take());
      pop_all();
      for (const int i : at_node_) prefetch_lines(&nodes_[rays_[i].child], sizeof(BvhNode));
      for (const int i : at_leaf_) leaves.prefetch(rays_[i].child);
      for (const int i : stopped_.take()) {
        if ((!any_hit && drop_far(i)) || leaves.resume(i)) {
          moving_.add(i);
        } else if (next < waiting_count_) {
          start_next(stack_of_[i]);
        }
      }
    }
  }

 private:
  /// In short loops, so that the processor overlaps the waits of many rays.
  void pop_all() {
    const std::span<const int> moving = moving_.take();
    std::array<int32_t, TraversalStacks::count> nearest;
    for (size_t k = 0; !any_hit && k < moving.size(); ++k) nearest[k] = nearest_key(moving[k]);
    std::array<uint32_t, TraversalStacks::count + lane_count> goes_on, children;
    for (size_t k = 0; k < moving.size(); ++k) {
      FloatRay<float>& ray = rays_[moving[k]];
      goes_on[k] = any_hit ? pop_last(ray) : pop_nearest(ray, nearest[k]);
      children[k] = ray.child;
    }
    for (size_t k = 0; k < moving.size(); k += lane_count) {
      const Ints rays = Ints::load(&moving[k]);
      const Bools is_set = Bools::first(static_cast<int>(moving.size() - k));
      const Bools is_going = is_set && UInts::load(&goes_on[k]) != 0U;
      const Bools is_leaf = UInts::load(&children[k]) >= BvhNode::leaf_bit;
      at_node_.add_lanes(is_going && !is_leaf, rays);
      at_leaf_.add_lanes(is_going && is_leaf, rays);
      stopped_.add_lanes(is_set && !is_going, rays);
    }
  }

  HWY_INLINE bool pop_last(FloatRay<float>& ray) {
    const bool goes_on = ray.top > ray.bottom;
    ray.top -= static_cast<int>(goes_on);
    ray.child = children_[ray.top];
    return goes_on;
  }

  /// Where the nearest of the last few children is entered, with its place below the top in the
  /// lowest bits. Floats that are not negative sort as their bits do.
  HWY_INLINE int32_t nearest_key(int i) const {
    const FloatRay<float>& ray = rays_[i];
    const int window = std::min(window_of(i), ray.top - ray.bottom);
    const NodeInts below = node_lanes - 1 - NodeInts::iota();
    const auto entries = std::bit_cast<NodeInts>(NodeFloats::load(&entries_[ray.top - node_lanes]));
    return min_lane(select(below < window, (entries & -node_lanes) | below, 0x7f800000));
  }

  /// If the nearest is too far, so are all that it was chosen from. `drop_far` takes those away.
  HWY_INLINE bool pop_nearest(FloatRay<float>& ray, int32_t key) {
    const bool goes_on = (key & -node_lanes) <= std::bit_cast<int32_t>(ray.t_max);
    const int last = ray.top - 1;
    const int taken = last - (key & (node_lanes - 1) & -static_cast<int>(goes_on));
    ray.child = children_[taken];
    children_[taken] = children_[last];
    entries_[taken] = entries_[last];
    ray.top -= static_cast<int>(goes_on);
    return goes_on;
  }

  /// Returns whether any child is left.
  HWY_INLINE bool drop_far(int i) {
    FloatRay<float>& ray = rays_[i];
    ray.top = std::max(ray.bottom, ray.top - window_of(i));
    return ray.top > ray.bottom;
  }

  /// Out of order, a stack could grow without bound.
  HWY_INLINE int window_of(int i) const {
    return rays_[i].top - stack_of_[i] < TraversalStacks::unordered ? node_lanes : 1;
  }

  HWY_INLINE void push_children(FloatRay<float>& ray) {
    const BvhNode& node = nodes_[ray.child];
    const auto plane = [&](int axis, uint32_t side) {
      const uint32_t offset = ray.near_plane[axis] ^ (side * sizeof node.planes[0]);
      return reinterpret_cast<const float*>(reinterpret_cast<const char*>(&node) + offset);
    };
    int top = ray.top;
    for (int first = 0; first < BvhNode::width; first += node_lanes) {
      auto [enter, exit] = clip_to_boxes(plane, ray.origin, ray.inv_direction, first);
      enter = max(enter, 0);
      const auto is_entered = enter <= min(exit * t_slack, ray.t_max);
      if constexpr (!any_hit) enter.compress(is_entered, &entries_[top]);
      NodeUInts::load(&node.children[first]).compress(is_entered, &children_[top]);
      top += count_of(is_entered);
    }
    ray.top = top;
  }

  const BvhNode* nodes_;
  uint32_t* children_;
  float* entries_;
  int stack_size_;
  union {
    alignas(64) PerRay<FloatRay<float>> rays_;  // Only those that are added are set.
  };
  PerRay<int> stack_of_;
  std::array<int, batch_size + lane_count> waiting_;
  int waiting_count_ = 0;
  RayList moving_, at_node_, at_leaf_, stopped_;
};

}  // namespace lancer::cpu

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

  HWY_INLINE void push(FloatRay<float>& ray, uint32_t child, bool is_wanted = true) {
    children_[ray.top] = child;
    if constexpr (!any_hit) entries_[ray.top] = 0;
    ray.top += static_cast<int>(is_wanted);
  }

  /// `leaves.begin(i)` pushes a ray's roots. `leaves.prefetch(child)` comes before
  /// `leaves.visit(rays)`, which may shorten `t_max`. If a ray has nothing left above its `bottom`,
  /// `leaves.resume(i)` may lower that and return true.
  template <class Leaves>
  void run(Leaves& leaves) {
    int next = 0;
    const auto start_next = [&](int stack) {
      const int i = waiting_[next++];
      stack_of_[i] = rays_[i].bottom = rays_[i].top = stack;
      leaves.begin(i);
      moving_.add(i);
    };
    for (int k = 0; k < std::min(waiting_count_, TraversalStacks::count); ++k)
      start_next(k * stack_size_);
    while (!moving_.empty()) {
      pop_all();
      for (const int i : at_node_) prefetch_lines(&nodes_[rays_[i].child], sizeof(BvhNode));
      for (const int i : at_leaf_) leaves.prefetch(rays_[i].child);
      for (const int i : stopped_.take()) {
        if (rays_[i].top > rays_[i].bottom || leaves.resume(i)) {
          moving_.add(i);
        } else if (next < waiting_count_) {
          start_next(stack_of_[i]);
        }
      }
      for (const int i : at_node_) push_children(rays_[i]);
      leaves.visit(at_leaf_);
      moving_.append(at_node_.take());
      moving_.append(at_leaf_.take());
    }
  }

 private:
  void pop_all() {
    RayList::Appender at_node(at_node_), at_leaf(at_leaf_), stopped(stopped_);
    for (const int i : moving_.take()) {
      FloatRay<float>& ray = rays_[i];
      const bool goes_on = any_hit ? pop_last(ray) : pop_nearest(ray, stack_of_[i]);
      const bool is_leaf = ray.child >= BvhNode::leaf_bit;
      at_node.add_if(goes_on > is_leaf, i);
      at_leaf.add_if(goes_on & is_leaf, i);
      stopped.add_if(!goes_on, i);
    }
  }

  HWY_INLINE bool pop_last(FloatRay<float>& ray) {
    const bool goes_on = ray.top > ray.bottom;
    ray.top -= static_cast<int>(goes_on);
    ray.child = children_[ray.top];
    return goes_on;
  }

  /// Takes the nearest of the last few children. If that is too far they all are, and all go.
  HWY_INLINE bool pop_nearest(FloatRay<float>& ray, int stack) {
    // Out of order, a stack could grow without bound.
    const int window = ray.top - stack < TraversalStacks::unordered ? lane_count : 1;
    const int top = ray.top;
    const int first = std::max(ray.bottom, top - window);
    // Floats that are not negative sort as their bits do, and the lowest bits can say which it is.
    const Ints keys = (std::bit_cast<Ints>(Floats::load(&entries_[first])) & -lane_count) | Ints::iota();
    const int32_t least = min_lane(select(Bools::first(top - first), keys, 0x7f800000));
    const bool goes_on = (least & -lane_count) <= std::bit_cast<int32_t>(ray.t_max);
    const int taken = first + (least & (lane_count - 1));
    ray.child = children_[taken];
    const int last = std::max(first, top - 1);
    children_[taken] = children_[last];
    entries_[taken] = entries_[last];
    ray.top = first + ((last - first) & -static_cast<int>(goes_on));
    return goes_on;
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

#pragma once

#include "device/cpu/trace/float_ray.h"

namespace lancer::cpu {

/// Takes a register of rays that are alike through a BVH together.
///
/// At each distance they are all in a box, whose faces move evenly with it. That beam is tested
/// against a whole node at once, and the rays themselves only against the children that it meets.
template <bool any_hit>
class PacketTraversal {
 public:
  /// Only then is a packet worth trying.
  static bool are_alike(const RayBatch& rays, int first, Bools active) {
    constexpr double max_spread = 0.05;
    if (count_of(active) < std::min(lane_count, 4)) return false;
    const int leader = first + std::countr_zero(bits_of(active));
    const Doubles cosine = dot(load(rays.direction, first), cast<Doubles>(rays.direction[leader]));
    return !any(active && cosine < 1 - square(max_spread) / 2);
  }

  /// The nodes and leaves that a packet may visit before single rays would be quicker.
  static int patience(Bools active) { return 24 + 6 * count_of(active); }

  PacketTraversal(const BvhNode* nodes, FloatRay<Floats>& rays, int& patience)
      : nodes_(nodes), rays_(rays), patience_(patience) {
    const Bools active = rays.t_max >= 0;
    const auto range_of = [&](Floats values) {
      return std::pair{min_lane(select(active, values, infinity)),
                       max_lane(select(active, values, -infinity))};
    };
    for (int axis = 0; axis < 3; ++axis) {
      const auto [low, high] = range_of(rays.origin[axis]);
      const auto [slowest, fastest] = range_of(1 / rays.inv_direction[axis]);
      // The beam's high face must be past a box's low one, and its low face short of the high one.
      faces_[2 * axis] = face(high, fastest, fastest > 0);
      faces_[2 * axis + 1] = face(low, slowest, slowest < 0);
    }
  }

  /// `visit(child, rays that enter it)` may shorten `t_max`. Returns false if patience runs out.
  template <class Visit>
  HWY_INLINE bool run(uint32_t root, Visit visit) {
    top_ = 0;
    push_children(root);
    while (top_ > 0) {
      const auto [index, slot] = std::div(stack_[--top_].place, BvhNode::width);
      const auto& [planes, children] = nodes_[index];
      const Bools entering = meets_box<Floats>({planes[0][slot], planes[2][slot], planes[4][slot]},
                                               {planes[1][slot], planes[3][slot], planes[5][slot]},
                                               rays_.origin, rays_.inv_direction, rays_.t_max);
      if (--patience_ < 0) return false;
      if (!any(entering)) continue;
      if (children[slot] < BvhNode::leaf_bit) {
        push_children(children[slot]);
      } else {
        visit(children[slot], entering);
        if (any_hit && !any(rays_.t_max >= 0)) break;
      }
    }
    return patience_ >= 0;
  }

 private:
  struct Face {
    float start, inv_speed;
    float entry_bias, exit_bias;  ///< One is infinite, which leaves it out of that bound.
  };
  struct Pending {
    int place;
    float entry;
  };

  static Face face(float start, float speed, bool is_entry) {
    constexpr float far = std::numeric_limits<float>::infinity();
    return {start, 1 / speed, is_entry ? 0 : -far, is_entry ? far : 0};
  }

  HWY_INLINE void push_children(uint32_t index) {
    const BvhNode& node = nodes_[index];
    const int bottom = top_;
    for (int first = 0; first < BvhNode::width; first += node_lanes) {
      NodeFloats enter = 0;
      NodeFloats exit = 1e31F;
      for (size_t side = 0; side < faces_.size(); ++side) {
        const auto [start, inv_speed, entry_bias, exit_bias] = faces_[side];
        const NodeFloats gap = NodeFloats::load(&node.planes[side][first]) - start;
        enter = max(enter, gap * inv_speed + entry_bias);
        exit = min(exit, gap * inv_speed + exit_bias);
      }
      std::array<float, node_lanes> entries;
      enter.store(entries.data());
      const auto is_used = NodeUInts::load(&node.children[first]) != none;
      for_each_bit(bits_of(is_used && enter <= exit * square(t_slack)), [&](int i) {
        int at = top_++;
        for (; !any_hit && at > bottom && stack_[at - 1].entry < entries[i]; --at)
          stack_[at] = stack_[at - 1];
        stack_[at] = {static_cast<int>(index * BvhNode::width) + first + i, entries[i]};
      });
    }
  }

  const BvhNode* nodes_;
  FloatRay<Floats>& rays_;
  int& patience_;
  std::array<Face, 6> faces_;  ///< Each is the one that meets that plane of a node.
  std::array<Pending, Bvh::stack_size> stack_;
  int top_ = 0;
};

}  // namespace lancer::cpu

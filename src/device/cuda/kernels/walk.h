#pragma once

#include <bit>
#include <cmath>

#include "device/cuda/kernels/packed_bvh.h"
#include "kernel/geometry/float_ray.h"

namespace lancer::cuda {

/// A ray in the floats of one tree.
template <class Real>
class TreeRay {
 public:
  /// `speed` is the length of the ray's direction.
  TreeRay(const PackedTree& tree, const Ray3<Real>& ray, Real speed, Real t_max)
      : scale_(round_to_floats(ray, speed, t_max, broadcast<Real>(tree.bounds),
                               cast<Real>(tree.origin), rounded_)) {}

  void shorten(Real t_max) { rounded_.t_max = scale_.to_float(t_max); }

  /// A bit for each axis that it goes down.
  uint32_t octant() const {
    const Vec3f inv = lane(rounded_.inv_direction, 0);
    return (inv.x < 0 ? 1U : 0) | (inv.y < 0 ? 2U : 0) | (inv.z < 0 ? 4U : 0);
  }

  /// Bit k is set if it enters the child in slot k ^ `octant`.
  [[gnu::always_inline]] uint32_t enter(const PackedNode& node) const {
    const Vec3f inv = lane(rounded_.inv_direction, 0);
    const Vec3f start = (node.origin - lane(rounded_.origin, 0)) * inv;
    const uint32_t header = node.exponents_and_slots;
    const auto step_of = [&](int axis) {
      return std::bit_cast<float>((header >> 8 * axis & 255U) << 23U);
    };
    const Vec3f step = Vec3f{step_of(0), step_of(1), step_of(2)} * inv;
    const auto planes = node.planes;

    uint32_t entered = 0;
#pragma GCC unroll 8
    for (uint32_t slot = 0; slot < BvhNode::width; ++slot) {
      const auto t_at = [&](int axis, bool is_far) {
        const uint32_t word = select((inv[axis] < 0) != is_far, planes[2 * axis + 1][slot / 4],
                                     planes[2 * axis][slot / 4]);
        return std::fma(static_cast<float>(word >> 8 * (slot % 4) & 255U), step[axis], start[axis]);
      };
      const float enter = std::fmax(std::fmax(t_at(0, false), t_at(1, false)), t_at(2, false));
      const float exit = std::fmin(std::fmin(t_at(0, true), t_at(1, true)), t_at(2, true));
      if (std::fmax(enter, 0.0F) <= std::fmin(exit * t_slack, lane(rounded_.t_max, 0)))
        entered |= 1U << slot;
    }
    entered &= header >> 24U;
    if (inv.x < 0) entered = (entered & 0x55U) << 1U | (entered >> 1U & 0x55U);
    if (inv.y < 0) entered = (entered & 0x33U) << 2U | (entered >> 2U & 0x33U);
    if (inv.z < 0) entered = (entered & 0x0fU) << 4U | entered >> 4U;
    return entered;
  }

  bool pierces(const PackedTriangle& triangle) const {
    const int axis = lane(rounded_.axis, 0);
    const auto turned = [&](Vec3f v) {
      return select(axis == 0, Vec3f{v.y, v.z, v.x}, select(axis == 1, Vec3f{v.z, v.x, v.y}, v));
    };
    return kernel::pierces<float>(turned(lane(rounded_.origin, 0)), lane(rounded_.shear, 0),
                                  {turned(triangle.a), turned(triangle.b), turned(triangle.c)});
  }

 private:
  using Float = FloatOf<Real>;

  struct Rounded {
    Vector3<Float> origin, inv_direction;
    Float t_max;
    Vector2<Float> shear;
    IntOf<Float> axis;
  };

  Rounded rounded_;
  FloatRayScale<Real> scale_;
};

/// Takes one ray through a BVH, and through the instances in it.
class Walk {
 public:
  /// The children of a node that have yet to be visited, as `TreeRay::enter` gives them.
  struct alignas(8) Group {
    uint32_t node, waiting;
  };
  /// It is the caller's, since an array that is indexed would keep all the rest out of registers.
  /// A tree gains a level when it is packed.
  using Stack = std::array<Group, 2 * (Bvh::max_depth + 1)>;

  Walk(const PackedNode* nodes, Stack& stack) : nodes_(nodes), stack_(stack.data()) {}

  /// Starts at `node`, or goes on if that is `none`. Returns `none` at the end of a tree. The
  /// threads of a warp then reach their leaves together (Aila and Laine, "Understanding the
  /// Efficiency of Ray Traversal on GPUs", 2009).
  template <class Real>
  [[gnu::always_inline]] uint32_t next_leaf(const TreeRay<Real>& ray, uint32_t node) {
    do {
      if (node != none) {
        set_aside();
        group_ = {node, ray.enter(nodes_[node])};
      }
      if (group_.waiting == 0) {
        if (top_ == bottom_) return none;
        group_ = stack_[--top_];
      }
      node = nodes_[group_.node].children[std::countr_zero(group_.waiting) ^ ray.octant()];
      group_.waiting &= group_.waiting - 1;
    } while (node < BvhNode::leaf_bit);
    return node;
  }

  void enter_instance() {
    set_aside();
    bottom_ = top_;
  }
  void leave_instance() { bottom_ = 0; }

 private:
  void set_aside() {
    if (group_.waiting != 0) stack_[top_++] = group_;
    group_.waiting = 0;
  }

  const PackedNode* nodes_;
  Group* stack_;
  Group group_{};
  int top_ = 0, bottom_ = 0;
};

}  // namespace lancer::cuda

#if defined(LANCER_RENDER_TREES_BEAM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LANCER_RENDER_TREES_BEAM_INL_H
#undef LANCER_RENDER_TREES_BEAM_INL_H
#else
#define LANCER_RENDER_TREES_BEAM_INL_H
#endif

#include "device/cpu/lanes-inl.h"
#include "device/cpu/trees/tree.h"

HWY_BEFORE_NAMESPACE();
namespace lancer::cpu::HWY_NAMESPACE {

/// Holds some rays: at each distance they are all in a box, whose walls move evenly with it. Rays
/// that are alike make a narrow beam, which goes through a tree once for all of them.
class Beam {
 public:
  Beam(const Tree& tree, const RayBatch& rays, int first, int end) : tree_(tree) {
    const auto range_of = [&](const PerRay<double>& values) HWY_ATTR {
      Lanes low = all(infinity);
      Lanes high = all(-infinity);
      for (int i = first; i < end; i += lane_count) {
        const LaneMask is_going = load(rays.t_max, i) >= all(0);
        low = hn::MaskedMinOr(low, is_going, low, load(values, i));
        high = hn::MaskedMaxOr(high, is_going, high, load(values, i));
      }
      return std::pair{hn::ReduceMin(doubles, low), hn::ReduceMax(doubles, high)};
    };
    t_max_ = std::min(range_of(rays.t_max).second, Tree::farthest);
    int axis = 0;
    for (const auto coordinate : {&Vec3PerRay::x, &Vec3PerRay::y, &Vec3PerRay::z}) {
      const auto [low, high] = range_of(rays.origin.*coordinate);
      const auto [slowest, fastest] = range_of(rays.direction.*coordinate);
      // The beam's high wall must be past a box's low one, and its low wall short of the high one.
      constexpr double crawl = 1e-18;
      const double rise = std::abs(fastest) < crawl ? crawl : fastest;
      const double fall = std::abs(slowest) < crawl ? -crawl : slowest;
      walls_[2 * axis] = {high - tree.origin[axis], 1 / rise, rise > 0};
      walls_[2 * axis + 1] = {low - tree.origin[axis], 1 / fall, fall < 0};
      ++axis;
    }
  }

  /// Calls `take(item)` for each that it meets, while that returns true. Returns whether it got
  /// through, which it does not if it is too wide to be of use.
  template <class Take>
  bool sweep(Take take) const {
    constexpr size_t max_nodes = 64;
    std::array<uint32_t, max_nodes + kernel::BvhNode::width> nodes;
    nodes[0] = 0;
    for (size_t next = 0, count = t_max_ >= 0 ? 1 : 0; next < count; ++next) {
      if (count > max_nodes) return false;
      const kernel::BvhNode& node = tree_.nodes[nodes[next]];
      for (uint32_t rest = meet(node); rest != 0; rest &= rest - 1) {
        const uint32_t child = node.children[std::countr_zero(rest)];
        if (child < kernel::BvhNode::item_bit) {
          nodes[count++] = child;
        } else if (!take(child & ~kernel::BvhNode::item_bit)) {
          return false;
        }
      }
    }
    return true;
  }

 private:
  struct Wall {
    double start, pace;
    bool is_entry;  ///< Whether it meets a box's wall as the beam enters, and not as it leaves.
  };

  uint32_t meet(const kernel::BvhNode& node) const {
    constexpr hn::Rebind<float, decltype(doubles)> narrowed;
    uint32_t bits = 0;
    for (int first = 0; first < kernel::BvhNode::width; first += lane_count) {
      Lanes enter = all(0);
      Lanes exit = all(t_max_);
      for (size_t side = 0; side < walls_.size(); ++side) {
        const Wall& wall = walls_[side];
        const Lanes place = hn::PromoteTo(doubles, hn::Load(narrowed, &node.planes[side][first]));
        const Lanes t = (place - all(wall.start)) * all(wall.pace);
        wall.is_entry ? enter = hn::Max(enter, t) : exit = hn::Min(exit, t);
      }
      bits |= bits_of(enter <= exit) << static_cast<unsigned>(first);
    }
    return bits;
  }

  const Tree& tree_;
  std::array<Wall, 6> walls_;  ///< Each is the one that faces that wall of a `BvhNode`.
  double t_max_;
};

}  // namespace lancer::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

#if defined(LANCER_RENDER_TREES_ROUNDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LANCER_RENDER_TREES_ROUNDS_INL_H
#undef LANCER_RENDER_TREES_ROUNDS_INL_H
#else
#define LANCER_RENDER_TREES_ROUNDS_INL_H
#endif

#include <hwy/cache_control.h>

#include "device/cpu/lanes-inl.h"
#include "device/cpu/trees/walks.h"

HWY_BEFORE_NAMESPACE();
namespace lancer::cpu::HWY_NAMESPACE {

// A register for the children of a node, or the triangles of a block.
inline constexpr hn::CappedTag<float, kernel::BvhNode::width> floats;
inline constexpr int float_lanes = static_cast<int>(hn::MaxLanes(floats));
using Floats = hn::Vec<decltype(floats)>;

template <class T>
void prefetch_all(const T& value) {
  for (size_t offset = 0; offset < sizeof value; offset += 64)
    hwy::Prefetch(reinterpret_cast<const char*>(&value) + offset);
}

/// Takes a batch of rays through a `Tree` in rounds, each ray one step in each round.
///
/// A ray that is traced alone mostly waits: for its next node to come from memory, and for the
/// processor to recover from guessing what kind of node that is. Here the node is fetched while the
/// other rays take their turns, and the kind only picks a queue, so there is nothing to guess.
/// With `any`, the first hit ends a ray.
template <bool any>
class Rounds {
 public:
  Rounds(const Tree& tree, const RayBatch& rays, TreeWalks& walks)
      : tree_(tree), rays_(rays), walks_(walks) {}

  /// Takes each ray that `items.wants(ray)`. `items.prefetch(item)` comes a round before
  /// `items.visit(rays)`, which calls `stop_at`.
  template <class Items>
  void run(Items& items) {
    set_out();
    for (int i = 0; i < rays_.count; ++i)
      at_node_.add_if(walks_.t_max[i] >= 0 && items.wants(i), i);
    while (!at_node_.empty() || !at_item_.empty()) {
      visit_nodes();
      items.visit(at_item_);
      move_on();
      for (const int ray : at_item_) items.prefetch(item_of(ray));
    }
  }

  uint32_t item_of(int ray) const { return walks_.next[ray] & ~kernel::BvhNode::item_bit; }

  /// The ray has hit something at `t`, and need not look beyond.
  void stop_at(int ray, double t) {
    walks_.t_max[ray] = static_cast<float>(std::max(0.0, t - walks_.start[ray]));
    walks_.heights[ray] = any ? 0 : drop_farther(ray);
  }

 private:
  static constexpr hn::RebindToUnsigned<decltype(floats)> words{};

  /// Covers the rounding of a box test (Ize, "Robust BVH Ray Traversal", 2013).
  static constexpr float slack = 1 + 0x1p-21F;

  void set_out() {
    TreeWalks& walks = walks_;
    const RayBatch& rays = rays_;
    const Bounds box = tree_.bounds;
    const Vec3 zero = tree_.origin;
    const int count = rays.count;
#pragma GCC ivdep
    for (int i = 0; i < count; ++i) {
      const auto [origin, direction] = rays[i];
      // A pace that is huge but finite keeps 0 × infinity out of the box tests.
      const auto pace_of = [](double d) { return 1 / (std::abs(d) < 1e-18 ? 1e-18 : d); };
      const Vec3 pace{pace_of(direction.x), pace_of(direction.y), pace_of(direction.z)};
      const Vec3 a = (box.low - origin) * pace;
      const Vec3 b = (box.high - origin) * pace;
      const double start = std::max(0.0, max_component(min(a, b)));
      const double end = std::min(rays.t_max[i], min_component(max(a, b)));
      walks.start[i] = start;
      walks.origin.set(i, origin - zero + start * direction);
      walks.pace.set(i, pace);
      walks.t_max[i] =
          static_cast<float>(start <= end ? std::min(end - start, Tree::farthest) : -1);
      walks.heights[i] = 0;
      walks.next[i] = 0;
    }
  }

  /// Each ray takes what is on top of its stack, if anything is, and starts to fetch it.
  void move_on() {
    TreeWalks& walks = walks_;
    RayList going_on;
    for (RayList* list : {&at_node_, &at_item_}) {
      for (const int ray : list->take()) going_on.add_if(walks.heights[ray] > 0, ray);
    }
    for (const int ray : going_on) {
      const uint32_t next = walks.next[ray] = walks.stacks[ray].children[--walks.heights[ray]];
      at_node_.add_if(next < kernel::BvhNode::item_bit, ray);
      at_item_.add_if(next >= kernel::BvhNode::item_bit, ray);
    }
    for (const int ray : at_node_) prefetch_all(tree_.nodes[walks.next[ray]]);
  }

  void visit_nodes() {
    for (const int ray : at_node_)
      walks_.heights[ray] = push_children(ray, tree_.nodes[walks_.next[ray]]);
  }

  /// Stacks those that the ray enters, with the nearest on top. Returns the new height.
  int push_children(int ray, const kernel::BvhNode& node) {
    TreeWalks::Stack& stack = walks_.stacks[ray];
    int height = walks_.heights[ray];
    for (int first = 0; first < kernel::BvhNode::width; first += float_lanes) {
      Floats enter = hn::Zero(floats);
      Floats exit = hn::Set(floats, walks_.t_max[ray]);
      const auto clip = [&](int axis, float origin, float pace) HWY_ATTR {
        const auto at = [&](int wall) HWY_ATTR {
          return (hn::Load(floats, &node.planes[wall][first]) - hn::Set(floats, origin)) *
                 hn::Set(floats, pace);
        };
        const Floats low = at(2 * axis);
        const Floats high = at(2 * axis + 1);
        enter = hn::Max(enter, hn::Min(low, high));
        exit = hn::Min(exit, hn::Max(low, high));
      };
      clip(0, walks_.origin.x[ray], walks_.pace.x[ray]);
      clip(1, walks_.origin.y[ray], walks_.pace.y[ray]);
      clip(2, walks_.origin.z[ray], walks_.pace.z[ray]);
      const auto entered = enter <= exit * hn::Set(floats, slack);
      const auto children = hn::Load(words, &node.children[first]);
      const auto push = [&](auto chosen) HWY_ATTR {
        if constexpr (!any) hn::StoreU(hn::Compress(enter, chosen), floats, &stack.entries[height]);
        hn::StoreU(hn::Compress(children, hn::RebindMask(words, chosen)), words,
                   &stack.children[height]);
        height += static_cast<int>(hn::CountTrue(floats, chosen));
      };
      if constexpr (any) {
        push(entered);
      } else {
        const Floats least =
            hn::MinOfLanes(floats, hn::IfThenElse(entered, enter, hn::Inf(floats)));
        push(hn::And(entered, enter > least));
        push(hn::And(entered, enter <= least));
      }
    }
    return height;
  }

  int drop_farther(int ray) {
    TreeWalks::Stack& stack = walks_.stacks[ray];
    int kept = 0;
    for (int i = 0; i < walks_.heights[ray]; ++i) {
      stack.children[kept] = stack.children[i];
      stack.entries[kept] = stack.entries[i];
      kept += static_cast<int>(stack.entries[i] <= walks_.t_max[ray] * slack);
    }
    return kept;
  }

  const Tree& tree_;
  const RayBatch& rays_;
  TreeWalks& walks_;
  RayList at_node_, at_item_;
};

}  // namespace lancer::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

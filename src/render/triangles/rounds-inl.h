#if defined(LANCER_RENDER_TRIANGLES_ROUNDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LANCER_RENDER_TRIANGLES_ROUNDS_INL_H
#undef LANCER_RENDER_TRIANGLES_ROUNDS_INL_H
#else
#define LANCER_RENDER_TRIANGLES_ROUNDS_INL_H
#endif

#include <hwy/cache_control.h>

#include "render/lanes-inl.h"
#include "render/triangles/walks.h"

HWY_BEFORE_NAMESPACE();
namespace lancer::render::HWY_NAMESPACE {

/// Takes a batch of rays through a `TriangleTree` in rounds, each ray one step in each round.
///
/// A ray that is traced alone mostly waits: for its next node to come from memory, and for the
/// processor to recover from guessing what kind of node that is. Here the node is fetched while the
/// other rays take their turns, and the kind only picks a queue, so there is nothing to guess.
/// With `any`, the first hit ends a ray.
template <bool any>
class Rounds {
 public:
  Rounds(const TriangleTree& tree, Vec3 tree_origin, const kernel::RayBatch& rays,
         TriangleWalks& walks)
      : tree_(tree), tree_origin_(tree_origin), rays_(rays), walks_(walks) {}

  /// Leaves each ray's `triangle`, or `none`, and its `distance` in the walks.
  void run() {
    set_out();
    while (!at_node_.empty() || !at_block_.empty()) {
      visit_nodes();
      visit_blocks();
      move_on();
    }
  }

 private:
  static constexpr hn::CappedTag<float, kernel::BoxNode::width> floats{};
  static constexpr hn::RebindToUnsigned<decltype(floats)> words{};
  static constexpr int float_lanes = static_cast<int>(hn::MaxLanes(floats));
  using Floats = hn::Vec<decltype(floats)>;

  /// Covers the rounding of a box test (Ize, "Robust BVH Ray Traversal", 2013).
  static constexpr float slack = 1 + 0x1p-21F;
  static constexpr double farthest = 1e30;

  void set_out() {
    TriangleWalks& walks = walks_;
    const kernel::RayBatch& rays = rays_;
    const Bounds box = tree_.bounds;
    const Vec3 zero = tree_origin_;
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
      const double end = std::min(rays.reach[i], min_component(max(a, b)));
      const Basis across = basis_around(direction);
      walks.start[i] = start;
      walks.origin.set(i, origin - zero + start * direction);
      walks.pace.set(i, pace);
      walks.right.set(i, across.x);
      walks.up.set(i, across.y);
      walks.reach[i] = static_cast<float>(start <= end ? std::min(end - start, farthest) : -1);
      walks.distance[i] = rays.reach[i];
      walks.triangle[i] = kernel::none;
      walks.heights[i] = 0;
      walks.next[i] = 0;
    }

    for (int i = 0; i < count; ++i) at_node_.add_if(walks.reach[i] >= 0, i);
  }

  /// Each ray takes what is on top of its stack, if anything is, and starts to fetch it.
  void move_on() {
    TriangleWalks& walks = walks_;
    kernel::RayList going_on;
    for (kernel::RayList* list : {&at_node_, &at_block_}) {
      for (const int ray : list->take()) going_on.add_if(walks.heights[ray] > 0, ray);
    }
    for (const int ray : going_on) {
      const uint32_t next = walks.next[ray] = walks.stacks[ray].children[--walks.heights[ray]];
      at_node_.add_if(next < kernel::BoxNode::item_bit, ray);
      at_block_.add_if(next >= kernel::BoxNode::item_bit, ray);
    }
    for (const int ray : at_node_) prefetch(tree_.nodes[walks.next[ray]]);
    for (const int ray : at_block_) prefetch(block_of(ray));
  }

  template <class T>
  static void prefetch(const T& value) {
    for (size_t offset = 0; offset < sizeof value; offset += 64)
      hwy::Prefetch(reinterpret_cast<const char*>(&value) + offset);
  }

  void visit_nodes() {
    for (const int ray : at_node_)
      walks_.heights[ray] = push_children(ray, tree_.nodes[walks_.next[ray]]);
  }

  /// Stacks those that the ray enters, with the nearest on top. Returns the new height.
  int push_children(int ray, const kernel::BoxNode& node) {
    TriangleWalks::Stack& stack = walks_.stacks[ray];
    int height = walks_.heights[ray];
    for (int first = 0; first < kernel::BoxNode::width; first += float_lanes) {
      Floats enter = hn::Zero(floats);
      Floats exit = hn::Set(floats, walks_.reach[ray]);
      const auto clip = [&](int axis, float origin, float pace) HWY_ATTR {
        const auto at = [&](int wall) HWY_ATTR {
          return (hn::Load(floats, &node.walls[wall][first]) - hn::Set(floats, origin)) *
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

  void visit_blocks() {
    kernel::RayList piercing;
    kernel::PerRay<uint32_t> pierced;
    for (const int ray : at_block_) {
      pierced[ray] = pierced_by(ray, block_of(ray));
      piercing.add_if(pierced[ray] != 0, ray);
    }
    for (const int ray : piercing) {
      for (uint32_t rest = pierced[ray]; rest != 0; rest &= rest - 1)
        measure(ray, block_of(ray), std::countr_zero(rest));
    }
  }

  const TriangleBlock& block_of(int ray) const {
    return tree_.blocks[walks_.next[ray] & ~kernel::BoxNode::item_bit];
  }

  /// A bit for each triangle that the ray's line goes through. Seen along the ray, a corner is at
  /// the same place for all its triangles, so no line slips between them (Woop et al., "Watertight
  /// Ray/Triangle Intersection", 2013).
  uint32_t pierced_by(int ray, const TriangleBlock& block) const {
    uint32_t bits = 0;
    for (int first = 0; first < TriangleBlock::width; first += float_lanes) {
      struct Seen {
        Floats x, y;
      };
      const auto seen = [&](int corner) HWY_ATTR {
        const auto offset = [&](int axis, float origin) HWY_ATTR {
          return hn::Load(floats, &block.corners[corner][axis][first]) - hn::Set(floats, origin);
        };
        const Floats x = offset(0, walks_.origin.x[ray]);
        const Floats y = offset(1, walks_.origin.y[ray]);
        const Floats z = offset(2, walks_.origin.z[ray]);
        const auto along = [&](const TriangleWalks::Floats3& axis) HWY_ATTR {
          return hn::MulAdd(
              x, hn::Set(floats, axis.x[ray]),
              hn::MulAdd(y, hn::Set(floats, axis.y[ray]), z * hn::Set(floats, axis.z[ray])));
        };
        return Seen{along(walks_.right), along(walks_.up)};
      };
      // Products are compared, since a fused subtraction would round the two differently.
      const auto turns_left = [](const Seen& p, const Seen& q)
                                  HWY_ATTR { return p.x * q.y >= p.y * q.x; };
      const auto surround = [&](const Seen& p, const Seen& q, const Seen& r) HWY_ATTR {
        return hn::And(hn::And(turns_left(p, q), turns_left(q, r)), turns_left(r, p));
      };
      const Seen a = seen(0);
      const Seen b = seen(1);
      const Seen c = seen(2);
      bits |= static_cast<uint32_t>(
          hn::BitsFromMask(floats, hn::Xor(surround(a, b, c), surround(c, b, a))) << first);
    }
    return bits;
  }

  /// Finds the distance in doubles, and keeps the triangle if it is the nearest so far.
  void measure(int ray, const TriangleBlock& block, int lane) {
    const kernel::Triangle triangle = block.triangle(lane);
    const Vec3 normal = triangle.area_vector();
    const double t = lancer::dot(triangle.a - (rays_.origin[ray] - tree_origin_), normal) /
                     lancer::dot(rays_.direction[ray], normal);
    double& nearest = walks_.distance[ray];
    const bool is_nearer = t < nearest || (t == nearest && t < infinity &&
                                           block.triangles[lane] < walks_.triangle[ray]);
    if (t <= 0 || !is_nearer) return;
    nearest = t;
    walks_.triangle[ray] = block.triangles[lane];
    walks_.reach[ray] = static_cast<float>(std::max(0.0, t - walks_.start[ray]));
    walks_.heights[ray] = any ? 0 : drop_farther(ray);
  }

  int drop_farther(int ray) {
    TriangleWalks::Stack& stack = walks_.stacks[ray];
    int kept = 0;
    for (int i = 0; i < walks_.heights[ray]; ++i) {
      stack.children[kept] = stack.children[i];
      stack.entries[kept] = stack.entries[i];
      kept += static_cast<int>(stack.entries[i] <= walks_.reach[ray] * slack);
    }
    return kept;
  }

  const TriangleTree& tree_;
  Vec3 tree_origin_;
  const kernel::RayBatch& rays_;
  TriangleWalks& walks_;
  kernel::RayList at_node_, at_block_;
};

}  // namespace lancer::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

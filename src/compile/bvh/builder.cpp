#include "compile/bvh/builder.h"

#include <algorithm>

#include <tbb/concurrent_vector.h>
#include <tbb/parallel_for.h>

#include "compile/bvh/sah.h"

namespace lancer::compile {
namespace {

using kernel::Bvh;
using kernel::BvhNode;

constexpr size_t worth_a_thread = 2048;
/// From here on ranges are halved, which ends any tree within the depth that traversal allows.
constexpr int max_sah_depth = Bvh::max_depth - 12;

/// A node while threads are still adding others. A leaf is its first reference and a count.
struct Draft {
  BvhNode node;
  std::array<uint8_t, BvhNode::width> leaf_sizes{};
};

struct Child {
  ReferenceRange range;
  double urgency = 0;  ///< To be split. Negative if it is to stay as it is.
};

class Builder {
 public:
  Builder(std::span<BvhReference> references, const LeafRule& leaves)
      : references_(references), leaves_(leaves) {}

  /// Returns the index of its draft.
  uint32_t build(const ReferenceRange& whole, int depth) {
    std::array<Child, BvhNode::width> children{child_of(whole)};
    const int count = divide(children, depth);
    Draft draft = empty_draft();
    const auto finish = [&](int i) {
      const ReferenceRange& range = children[i].range;
      const Bounds box = range.box.widened();
      for (int axis = 0; axis < 3; ++axis) {
        draft.node.planes[2 * axis][i] = static_cast<float>(box.low[axis]);
        draft.node.planes[2 * axis + 1][i] = static_cast<float>(box.high[axis]);
      }
      const bool is_leaf = range.references.size() <= leaves_.max_size;
      draft.leaf_sizes[i] = is_leaf ? range.references.size() : 0;
      draft.node.children[i] =
          is_leaf ? range.references.data() - references_.data() : build(range, depth + 1);
    };
    if (whole.references.size() > worth_a_thread) {
      tbb::parallel_for(0, count, finish);
    } else {
      for (int i = 0; i < count; ++i) finish(i);
    }
    return drafts_.push_back(draft) - drafts_.begin();
  }

  /// Copies a draft and those under it, depth first. Returns the index of its node.
  uint32_t append(uint32_t draft, int depth, Bvh& tree, std::vector<BvhNode>& nodes) const {
    const auto& [node, leaf_sizes] = drafts_[draft];
    const auto index = static_cast<uint32_t>(nodes.size());
    nodes.push_back(node);
    tree.depth = std::max(tree.depth, depth);
    for (int i = 0; i < BvhNode::width && node.children[i] != kernel::none; ++i) {
      const uint32_t child = leaf_sizes[i] > 0
                                 ? BvhNode::leaf_bit | leaves_.encode(references_.subspan(
                                                           node.children[i], leaf_sizes[i]))
                                 : append(node.children[i], depth + 1, tree, nodes);
      nodes[index].children[i] = child;
    }
    return index;
  }

 private:
  static Draft empty_draft() {
    constexpr float far = std::numeric_limits<float>::infinity();
    Draft draft;
    for (size_t side = 0; side < 6; ++side)
      draft.node.planes[side].fill(side % 2 == 0 ? far : -far);
    draft.node.children.fill(kernel::none);
    return draft;
  }

  static Child child_of(const ReferenceRange& range) {
    return {range, range.references.size() > 1 ? range.box.widened().half_area() : -1};
  }

  /// Splits the largest child again and again. Returns their number.
  int divide(std::array<Child, BvhNode::width>& children, int depth) const {
    const std::span<BvhReference> all = children[0].range.references;
    if (leaves_.max_size == 1 && all.size() <= BvhNode::width) {
      for (size_t i = 0; i < all.size(); ++i) children[i] = {range_of(all.subspan(i, 1))};
      return static_cast<int>(all.size());
    }
    const bool by_count = depth > max_sah_depth;
    const auto urgency = [&](const Child& child) {
      const size_t size = child.range.references.size();
      // Single references that fill one node gain nothing from two half-empty ones.
      if (leaves_.max_size == 1 && size <= BvhNode::width) return -1.0;
      return by_count && child.urgency >= 0 ? static_cast<double>(size) : child.urgency;
    };
    int count = 1;
    while (count < BvhNode::width) {
      Child& largest = *std::ranges::max_element(std::span(children).first(count), {}, urgency);
      if (urgency(largest) < 0) break;
      const uint32_t size = leaves_.max_size;
      const auto [first, second] = split(largest.range, size, by_count);
      if (largest.range.references.size() <= size &&
          leaf_cost(first, size) + leaf_cost(second, size) >= leaf_cost(largest.range, size)) {
        largest.urgency = -1;
        continue;
      }
      largest = child_of(first);
      children[count++] = child_of(second);
    }
    return count;
  }

  std::span<BvhReference> references_;
  const LeafRule& leaves_;
  tbb::concurrent_vector<Draft> drafts_;
};

}  // namespace

Bvh build_bvh(std::span<BvhReference> references, Vec3 origin, const LeafRule& leaves,
              std::vector<BvhNode>& nodes) {
  if (references.empty()) return {};
  const ReferenceRange whole = range_of(references);
  const Bounds box = whole.box.widened();
  const Bounds bounds{origin + box.low, origin + box.high};
  Bvh tree{grow(bounds, float_margin(merge(bounds, origin))), origin};
  Builder builder(references, leaves);
  tree.root = builder.append(builder.build(whole, 1), 1, tree, nodes);
  return tree;
}

Bvh build_bvh(std::span<const BvhItem> items, std::vector<BvhNode>& nodes, const Vec3* origin) {
  if (items.empty()) return {};
  Bounds all;
  for (const BvhItem& item : items) all = merge(all, item.bounds);
  const Vec3 zero = origin != nullptr ? *origin : all.center();
  const double margin = float_margin(merge(all, zero));
  std::vector<BvhReference> references;
  references.reserve(items.size());
  for (const auto& [box, id] : items)
    references.push_back(
        {narrow(box.low - zero - splat(margin)), id, narrow(box.high - zero + splat(margin))});
  return build_bvh(references, zero, {}, nodes);
}

}  // namespace lancer::compile

#include "compile/bvh/builder.h"

#include <algorithm>

namespace lancer::compile {
namespace {

using kernel::BvhNode;

struct Range {
  std::span<BvhItem> items;
  Bounds bounds;
};

Range range_of(std::span<BvhItem> items) {
  Range range{items, {}};
  for (const BvhItem& item : items) range.bounds = merge(range.bounds, item.bounds);
  return range;
}

/// Splits where the surface area heuristic is lowest, among 16 bins along the widest spread of
/// centres (Wald, 2007). Returns the size of the first part, or 0 if all centres coincide.
size_t split_by_area(std::span<BvhItem> items) {
  constexpr int bin_count = 16;
  Bounds centers;
  for (const BvhItem& item : items) centers = merge(centers, item.bounds.center());
  const int axis = largest_axis(centers.size());
  const double bins_per_unit = (bin_count - 0.01) / centers.size()[axis];
  if (!std::isfinite(bins_per_unit)) return 0;
  const auto bin_of = [&](const BvhItem& item) {
    return static_cast<int>((item.bounds.center()[axis] - centers.low[axis]) * bins_per_unit);
  };

  struct Bin {
    Bounds bounds;
    double count = 0;
    void add(const Bounds& more, double number) {
      bounds = merge(bounds, more);
      count += number;
    }
    double cost() const { return bounds.half_area() * count; }
  };
  std::array<Bin, bin_count> bins;
  for (const BvhItem& item : items) bins[bin_of(item)].add(item.bounds, 1);
  std::array<Bin, bin_count> from = bins;
  for (int i = bin_count - 2; i > 0; --i) from[i].add(from[i + 1].bounds, from[i + 1].count);

  Bin before;
  int best = 1;
  double least = infinity;
  for (int i = 1; i < bin_count; ++i) {
    before.add(bins[i - 1].bounds, bins[i - 1].count);
    if (const double cost = before.cost() + from[i].cost(); cost < least) {
      least = cost;
      best = i;
    }
  }
  return std::ranges::partition(items, [&](const BvhItem& item) { return bin_of(item) < best; })
             .begin() -
         items.begin();
}

class Builder {
 public:
  Builder(std::vector<BvhNode>& nodes, Vec3 center, double margin)
      : nodes_(nodes), center_(center), margin_(margin) {}

  uint32_t build(const Range& whole, int depth) {
    std::array<Range, BvhNode::width> parts{whole};
    const int count = divide(parts, depth);
    const auto index = static_cast<uint32_t>(nodes_.size());
    nodes_.emplace_back();
    BvhNode node{};
    for (int i = 0; i < BvhNode::width; ++i) {
      const Vec3f low = narrow(parts[i].bounds.low - center_ - splat(margin_));
      const Vec3f high = narrow(parts[i].bounds.high - center_ + splat(margin_));
      const std::array planes{low.x, high.x, low.y, high.y, low.z, high.z};
      for (size_t plane = 0; plane < planes.size(); ++plane) node.planes[plane][i] = planes[plane];
      node.children[i] = i < count ? child(parts[i], depth) : kernel::none;
    }
    nodes_[index] = node;
    return index;
  }

 private:
  uint32_t child(const Range& part, int depth) {
    return part.items.size() == 1 ? part.items[0].id | BvhNode::item_bit : build(part, depth + 1);
  }

  /// Splits the largest part again and again. Returns the number of parts.
  static int divide(std::array<Range, BvhNode::width>& parts, int depth) {
    const std::span<BvhItem> all = parts[0].items;
    if (all.size() <= BvhNode::width) {
      for (size_t i = 0; i < all.size(); ++i) parts[i] = range_of(all.subspan(i, 1));
      return static_cast<int>(all.size());
    }
    // Halving from here on keeps the tree within the depth that traversal has room for.
    const bool halve = depth > kernel::box_tree_depth / 2;
    int count = 1;
    for (; count < BvhNode::width; ++count) {
      // A part that fills one node gains nothing from being split into two half-empty ones.
      Range& largest = *std::ranges::max_element(
          parts.begin(), parts.begin() + count, {}, [](const Range& part) {
            return part.items.size() > BvhNode::width ? part.bounds.half_area() : -1;
          });
      const std::span<BvhItem> items = largest.items;
      if (items.size() <= BvhNode::width) break;
      size_t first = halve ? 0 : split_by_area(items);
      if (first == 0 || first == items.size()) first = items.size() / 2;
      largest = range_of(items.first(first));
      parts[count] = range_of(items.subspan(first));
    }
    return count;
  }

  std::vector<BvhNode>& nodes_;
  Vec3 center_;
  double margin_;
};

}  // namespace

kernel::Bvh build_bvh(std::span<BvhItem> items, std::vector<BvhNode>& nodes) {
  if (items.empty()) return {};
  const Range whole = range_of(items);
  const double margin = float_margin(whole.bounds);
  const Bounds bounds = grow(whole.bounds, margin);
  return {bounds, Builder(nodes, bounds.center(), margin).build(whole, 0)};
}

}  // namespace lancer::compile

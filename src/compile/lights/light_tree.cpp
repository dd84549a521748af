#include "compile/lights/light_tree.h"

#include <algorithm>

namespace lancer::compile {
namespace {

using kernel::LightNode;
using Cluster = kernel::LightCluster<float>;

using Items = std::span<LightTreeItem>;

/// With the narrowest cone that holds those of `a` and `b`.
Glow merged(const Glow& a, const Glow& b) {
  Glow both{.power = a.power + b.power, .two_sided = a.two_sided || b.two_sided};
  const Vec3 b_axis = both.two_sided && dot(a.axis, b.axis) < 0 ? -b.axis : b.axis;
  const double between = std::atan2(length(cross(a.axis, b_axis)), dot(a.axis, b_axis));
  // Angles from a's axis, in the plane of the two axes.
  const double low = std::min(-a.spread, between - b.spread);
  const double high = std::max(a.spread, between + b.spread);
  if (high - low >= 2 * pi) return both;
  const Vec3 across = normalize_or(cross(cross(a.axis, b_axis), a.axis), basis_around(a.axis).x);
  both.axis = std::cos((low + high) / 2) * a.axis + std::sin((low + high) / 2) * across;
  both.spread = (high - low) / 2;
  return both;
}

Bounds bounds_of(Items items) {
  Bounds bounds;
  for (const LightTreeItem& item : items) bounds = merge(bounds, item.bounds);
  return bounds;
}

/// Cuts the widest spread of centres in the middle, which keeps distant groups of lights apart.
size_t split(Items items, int depth) {
  constexpr int deepest_uneven = 16;
  Bounds centers;
  for (const LightTreeItem& item : items) centers = merge(centers, item.bounds.center());
  const int axis = largest_axis(centers.size());
  const auto place = [&](const LightTreeItem& item) { return item.bounds.center()[axis]; };
  const size_t upper = std::ranges::partition(items, [&](const LightTreeItem& item) {
                         return place(item) < centers.center()[axis];
                       }).size();
  if (upper > 0 && upper < items.size() && depth < deepest_uneven) return items.size() - upper;
  std::ranges::nth_element(items, items.begin() + std::ssize(items) / 2, {}, place);
  return items.size() / 2;
}

/// Splits the largest group again and again.
std::vector<Items> groups_of(Items items, int depth) {
  std::vector<Items> groups{items};
  const auto size_of = [](Items group) {
    return group.size() > 1 ? std::pair(bounds_of(group).diagonal(), group.size())
                            : std::pair(-1.0, size_t{1});
  };
  std::vector sizes{size_of(items)};
  while (groups.size() < std::min<size_t>(LightNode::width, items.size())) {
    const auto largest = std::ranges::max_element(sizes) - sizes.begin();
    const size_t first = split(groups[largest], depth);
    // Neighbours stay side by side, so that nearby random numbers pick nearby lights.
    groups.insert(groups.begin() + largest + 1, groups[largest].subspan(first));
    groups[largest] = groups[largest].first(first);
    sizes.insert(sizes.begin() + largest + 1, size_of(groups[largest + 1]));
    sizes[largest] = size_of(groups[largest]);
  }
  return groups;
}

Vec3 scaled_power(const Glow& glow, double scale) {
  return glow.power * Vec3{1, scale, square(scale)};
}

Cluster cluster_of(const LightNode& node, const LightTreeItem& child, double strongest) {
  constexpr double rounding = 0x1p-20;
  const Glow& glow = child.glow;
  return {.center = narrow(node.scale * (child.bounds.center() - node.origin)),
          .radius = static_cast<float>(node.scale * child.bounds.diagonal() / 2 + rounding),
          .axis = narrow(glow.axis),
          .cos_spread = static_cast<float>(glow.spread < pi ? std::cos(glow.spread) : -2),
          .sin_spread = static_cast<float>(std::sin(glow.spread)),
          .back = glow.two_sided ? -1.0F : 1.0F,
          .power = narrow(scaled_power(glow, node.scale) / strongest),
          .child = child.emitter};
}

/// Returns them all as one item, whose `emitter` is what a parent holds for the new node.
LightTreeItem build(Items items, uint32_t place, int depth, LightTree& tree) {
  const auto index = static_cast<uint32_t>(tree.nodes.size());
  tree.nodes.emplace_back();
  tree.clusters.resize(tree.nodes.size() * LightNode::width);
  std::vector<LightTreeItem> children;
  for (const Items group : groups_of(items, depth)) {
    const auto own_place =
        static_cast<uint32_t>(size_t{index} * LightNode::width + children.size());
    children.push_back(group.size() > 1 ? build(group, own_place, depth + 1, tree)
                                        : LightTreeItem{group[0].bounds, group[0].glow,
                                                        group[0].emitter | Cluster::emitter_bit});
  }
  LightTreeItem all{bounds_of(children), children[0].glow, index};
  for (const LightTreeItem& child : std::span(children).subspan(1))
    all.glow = merged(all.glow, child.glow);

  const double size = all.bounds.diagonal();
  const bool is_quad =
      items.size() == 2 && all.glow.spread < 0.05 && items[0].bounds.diagonal() > 0.7 * size;
  const LightNode& node = tree.nodes[index] = {.origin = all.bounds.center(),
                                               .scale = size > 0 ? 1 / size : 1,
                                               .count = static_cast<uint32_t>(children.size()),
                                               .place = place,
                                               .is_even = is_quad || items.size() == 1};
  const double strongest = max_component(scaled_power(all.glow, node.scale));
  for (size_t i = 0; i < children.size(); ++i)
    tree.clusters[index * LightNode::width + i] = cluster_of(node, children[i], strongest);
  return all;
}

}  // namespace

LightTree build_light_tree(std::span<LightTreeItem> items) {
  LightTree tree;
  if (!items.empty()) build(items, kernel::none, 0, tree);
  return tree;
}

}  // namespace lancer::compile

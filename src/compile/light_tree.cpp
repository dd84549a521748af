#include "compile/light_tree.h"

#include <algorithm>

namespace lancer::compile {
namespace {

using kernel::LightNode;

/// Sets the narrowest cone that holds those of `a` and `b`.
void merge_cones(const LightNode& a, const LightNode& b, LightNode& merged) {
  merged.two_sided = a.two_sided || b.two_sided;
  if (a.cos_spread <= -1 || b.cos_spread <= -1) return;
  const Vec3 b_axis = merged.two_sided && dot(a.axis, b.axis) < 0 ? -b.axis : b.axis;
  const double between = std::atan2(length(cross(a.axis, b_axis)), dot(a.axis, b_axis));
  const double spread_a = std::atan2(a.sin_spread, a.cos_spread);
  const double spread_b = std::atan2(b.sin_spread, b.cos_spread);
  // Angles from a's axis, in the plane of the two axes.
  const double low = std::min(-spread_a, between - spread_b);
  const double high = std::max(spread_a, between + spread_b);
  if (high - low >= 2 * pi) return;
  const Vec3 across = normalize_or(cross(cross(a.axis, b_axis), a.axis), basis_around(a.axis).x);
  merged.axis = std::cos((low + high) / 2) * a.axis + std::sin((low + high) / 2) * across;
  merged.cos_spread = std::cos((high - low) / 2);
  merged.sin_spread = std::sin((high - low) / 2);
}

/// Cuts the widest spread of centres in the middle, which keeps distant groups of lights apart.
size_t split(std::span<LightTreeItem> items, int depth) {
  constexpr int deepest_uneven = 32;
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

Bounds build(std::span<LightTreeItem> items, uint32_t index, uint32_t parent, int depth,
             std::vector<LightNode>& nodes) {
  LightNode node = items[0].leaf;
  Bounds bounds = items[0].bounds;
  if (items.size() > 1) {
    const auto child = static_cast<uint32_t>(nodes.size());
    nodes.resize(child + 2);
    const size_t first = split(items, depth);
    bounds = build(items.first(first), child, index, depth + 1, nodes);
    bounds = merge(bounds, build(items.subspan(first), child + 1, index, depth + 1, nodes));
    node = {.power = nodes[child].power + nodes[child + 1].power, .first_child = child};
    node.first_share = dot(nodes[child].power, splat(1)) / dot(node.power, splat(1));
    merge_cones(nodes[child], nodes[child + 1], node);
  }
  node.center = bounds.center();
  node.radius_squared = length_squared(bounds.size()) / 4;
  if (items.size() > 1 && node.cos_spread > 0.999) {
    // The two halves of a quad are alike from anywhere.
    const bool is_quad =
        items.size() == 2 && nodes[node.first_child].radius_squared > 0.5 * node.radius_squared;
    node.alike_beyond = is_quad ? 0 : 9 * node.radius_squared;
  }
  node.parent = parent;
  nodes[index] = node;
  return bounds;
}

}  // namespace

std::vector<LightNode> build_light_tree(std::span<LightTreeItem> items) {
  if (items.empty()) return {};
  std::vector<LightNode> nodes(1);
  nodes.reserve(2 * items.size());
  build(items, 0, kernel::none, 0, nodes);
  return nodes;
}

}  // namespace lancer::compile

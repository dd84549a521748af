#include "device/cpu/shape_bvh.h"

#include <algorithm>

#include "compile/bvh/builder.h"
#include "kernel/geometry/intersection.h"

namespace lancer::cpu {
namespace {

using compile::BvhItem;
using kernel::BvhNode;

/// Up to this many shapes, testing each across a batch is quicker than a hierarchy.
constexpr size_t few_shapes = 8;

/// Moves out the few shapes that dwarf the rest, such as a planet for a floor. In the hierarchy
/// they would make its floats, and so the margins of all its boxes, far coarser.
void unlist_giants(std::vector<BvhItem>& listed, std::vector<uint32_t>& unlisted) {
  constexpr double dwarfing = 30;
  const auto size = [](const BvhItem& item) { return length_squared(item.bounds.size()); };
  std::array<BvhItem, few_shapes / 2> largest{};
  std::ranges::partial_sort_copy(listed, largest, std::greater{}, size, size);
  Bounds rest;
  for (const BvhItem& item : listed) {
    if (std::ranges::find(largest, item.id, &BvhItem::id) == largest.end())
      rest = merge(rest, item.bounds);
  }
  for (const BvhItem& giant : largest) {
    if (giant.bounds.diagonal() < dwarfing * rest.diagonal()) return;
    unlisted.push_back(giant.id);
    std::erase_if(listed, [&](const BvhItem& item) { return item.id == giant.id; });
  }
}

void arrange(std::vector<BvhItem>& listed, ShapeBvh& result) {
  result.nodes.clear();
  if (listed.size() > few_shapes) {
    unlist_giants(listed, result.unlisted);
  } else {
    for (const BvhItem& item : std::exchange(listed, {})) result.unlisted.push_back(item.id);
  }
  result.bvh = build_bvh(listed, result.nodes);
}

/// Balls that hold one another are neighbours in the tree.
std::vector<std::vector<uint32_t>> find_nests(std::span<const kernel::Primitive> primitives,
                                              std::span<const BvhNode> nodes) {
  std::vector<std::vector<uint32_t>> nests;
  std::vector<uint32_t> crowd;
  const auto ball = [&](uint32_t id) -> const kernel::Ball& { return primitives[id].ball; };
  const auto take_nest = [&] {
    if (crowd.size() <= few_shapes) return;
    std::ranges::stable_sort(crowd, std::greater{}, [&](uint32_t id) { return ball(id).radius; });
    std::vector<uint32_t> nest;
    for (const uint32_t id : crowd) {
      if (nest.empty() || holds(ball(nest.back()), ball(id))) nest.push_back(id);
    }
    if (nest.size() > few_shapes) nests.push_back(std::move(nest));
  };
  for (const BvhNode& node : nodes) {
    for (const uint32_t child : node.children) {
      if (child < BvhNode::leaf_bit || child == kernel::none) continue;
      const uint32_t id = child - BvhNode::leaf_bit;
      if (ball(id).radius == 0) continue;
      if (!crowd.empty() && !holds(ball(id), ball(crowd.back())) &&
          !holds(ball(crowd.back()), ball(id))) {
        take_nest();
        crowd.clear();
      }
      crowd.push_back(id);
    }
  }
  take_nest();
  return nests;
}

}  // namespace

ShapeBvh build_shape_bvh(const compile::Geometry& geometry, const std::vector<uint32_t>& shapes) {
  ShapeBvh result;
  std::vector<BvhItem> listed;
  listed.reserve(shapes.size());
  for (const uint32_t id : shapes) {
    const Bounds& box = geometry.primitive_bounds[id];
    if (box.is_infinite()) {
      result.unlisted.push_back(id);
    } else if (!box.is_empty()) {
      listed.push_back({box, id});
    }
  }
  arrange(listed, result);
  result.nests = find_nests(geometry.primitives, result.nodes);
  if (result.nests.empty()) return result;

  std::vector<bool> is_nested(geometry.primitives.size());
  for (const std::vector<uint32_t>& nest : result.nests) {
    for (const uint32_t id : nest) is_nested[id] = true;
  }
  std::erase_if(listed, [&](const BvhItem& item) { return is_nested[item.id]; });
  for (uint32_t i = 0; i < result.nests.size(); ++i)
    listed.push_back({geometry.primitive_bounds[result.nests[i][0]], kernel::nest_bit | i});
  arrange(listed, result);
  return result;
}

}  // namespace lancer::cpu

#include "formats/openscad/outlines.h"

#include "formats/openscad/offset.h"
#include "formats/openscad/precision.h"
#include "formats/openscad/primitives.h"

namespace lancer::openscad {
namespace {

Region regular(const Region& region) {
  return without_slivers(region, export_precision * bounds_of(region).magnitude());
}

Region without_holes(Region region) {
  for (Patch& patch : region) patch.resize(1);
  return unite(region);
}

Region convex_sum(const Ring& a, const Ring& b) {
  std::vector<Vec2> sums;
  for (const Vec2 p : a) {
    for (const Vec2 q : b) sums.push_back(p + q);
  }
  return convex_hull(sums);
}

}  // namespace

Affine resizing(const Node& node, const Bounds& bounds) {
  if (bounds.is_empty()) return {};
  const Vec3 wanted = node.vector("newsize", {});
  const Vec3 is_automatic = node.vector("auto", {});
  const Vec3 size = bounds.size();
  const auto factor = [&](int axis) {
    return wanted[axis] > 0 && size[axis] > 0 ? wanted[axis] / size[axis] : 1;
  };
  const bool is_flat = node.dimension == Dimension::flat;
  const int leading = largest_axis({wanted.x, wanted.y, is_flat ? 0 : wanted.z});
  Vec3 scale = splat(1);
  for (int axis = 0; axis < (is_flat ? 2 : 3); ++axis)
    scale.set(axis, factor(wanted[axis] <= 0 && is_automatic[axis] != 0 ? leading : axis));
  return is_finite(scale) ? scaling(scale) : Affine{};
}

const Region& Outlines::region(const Node& node) {
  return regions_.get(node, [&] { return make(node); });
}

const Region& Outlines::operand(const Node& node) {
  return operands_.get(node, [&] { return regular(united(node.children)); });
}

Region Outlines::make(const Node& node) {
  const std::span<Node* const> children = node.children;
  switch (node.kind) {
    case Kind::group:
    case Kind::color:
      return united(children);
    case Kind::multmatrix:
      return transformed(united(children), matrix_of(node));
    case Kind::resize:
      return transformed(operand(node), resizing(node, bounds_of(operand(node))));
    case Kind::difference:
      return subtract(region(*children[0]), united(children.subspan(1)));
    case Kind::intersection: {
      Region common = region(*children[0]);
      for (const Node* child : children.subspan(1)) common = intersect(common, region(*child));
      return common;
    }
    case Kind::hull: {
      // Child by child, since designs take hulls of slivers on purpose.
      std::vector<Vec2> corners;
      for (const Node* child : children)
        std::ranges::copy(corners_of(regular(region(*child))), std::back_inserter(corners));
      return convex_hull(corners);
    }
    case Kind::minkowski:
      return sum_of(node);
    case Kind::offset:
      return offset_of(node);
    case Kind::fill:
      return without_holes(operand(node));
    case Kind::square:
    case Kind::circle:
    case Kind::polygon:
      return primitive_region(node, facets_, warnings_);
    default:
      return exporter_.region(node, facets_);
  }
}

Region Outlines::united(std::span<Node* const> nodes) {
  if (nodes.size() == 1) return region(*nodes[0]);
  std::vector<Patch> patches;
  for (const Node* node : nodes) std::ranges::copy(region(*node), std::back_inserter(patches));
  return unite(patches);
}

Region Outlines::offset_of(const Node& node) {
  const double distance = node.number("r", node.number("delta", 1));
  if (!std::isfinite(distance)) return {};
  Join join{.style = node.flag("chamfer") ? Join::Style::chamfer : Join::Style::mitre};
  if (node.has("r")) {
    constexpr double widest_step = 1.4455;  // OpenSCAD's arcs never sag by over a quarter.
    const int sides = facets_.sides(node, std::abs(distance));
    require_few_facets(node, 4.0 * sides);
    join = {Join::Style::arc, std::min(2 * pi / sides, widest_step), facets_.smooths(node)};
  }
  return offset(operand(node), distance, join);
}

Region Outlines::sum_of(const Node& node) {
  constexpr size_t most_sums = 1'000'000;
  Region sum;
  for (const Node* child : node.children) {
    const Region term = regular(region(*child));
    if (term.empty()) return {};
    if (!is_convex(term) || corners_of(sum).size() * term[0][0].size() > most_sums)
      return exporter_.region(node, facets_);
    sum = sum.empty() ? term : convex_sum(sum[0][0], term[0][0]);
  }
  return sum;
}

}  // namespace lancer::openscad

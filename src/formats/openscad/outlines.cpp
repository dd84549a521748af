#include "formats/openscad/outlines.h"

#include <numeric>

#include "formats/openscad/convex_pieces.h"
#include "formats/openscad/offset.h"
#include "formats/openscad/primitives.h"

namespace lancer::openscad {
namespace {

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

Region combine(Kind kind, std::span<const Region> operands) {
  if (operands.size() == 1) return operands[0];
  if (kind == Kind::difference)
    return subtract(operands[0], combine(Kind::group, operands.subspan(1)));
  if (kind == Kind::intersection)
    return std::accumulate(operands.begin() + 1, operands.end(), operands[0],
                           [](const Region& a, const Region& b) { return intersect(a, b); });
  std::vector<Patch> patches;
  for (const Region& operand : operands) std::ranges::copy(operand, std::back_inserter(patches));
  return unite(patches);
}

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
  return operands_.get(node, [&] { return regularized(combined(node)); });
}

Region Outlines::make(const Node& node) {
  switch (node.kind) {
    case Kind::group:
    case Kind::color:
    case Kind::difference:
    case Kind::intersection:
      return combined(node);
    case Kind::multmatrix:
      return transformed(combined(node), matrix_of(node));
    case Kind::resize:
      return transformed(operand(node), resizing(node, bounds_of(operand(node))));
    case Kind::hull:
      return convex_hull(hull_corners(node));
    case Kind::projection:
      if (std::optional<Region> projected = project_(node)) return std::move(*projected);
      return export_(node);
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
      return export_(node);
  }
}

Region Outlines::combined(const Node& node) {
  std::vector<Region> operands;
  std::vector<double> radii{0, 0};
  for (const Node* child : node.children) {
    operands.push_back(region(*child));
    radii.push_back(child->arc_radius);
  }
  Region result = combine(node.kind, operands);
  std::ranges::nth_element(radii, radii.begin() + 1, std::greater{});
  if (facets_.fine == 0 || radii[1] == 0) return result;
  return without_weave(result, radii[1], facets_.fine);
}

/// Designs take hulls of slivers on purpose, so only those that a cut leaves are dropped.
std::vector<Vec2> Outlines::hull_corners(const Node& node) {
  if (is_cut(node.kind)) return corners_of(regularized(region(node)));
  if (node.kind == Kind::resize || (!is_union(node.kind) && node.kind != Kind::hull))
    return corners_of(region(node));
  const Affine map = node.kind == Kind::multmatrix ? matrix_of(node) : Affine{};
  std::vector<Vec2> corners;
  for (const Node* child : node.children) {
    for (const Vec2 corner : hull_corners(*child)) {
      const Vec3 moved = map.point(at_height(corner, 0));
      corners.push_back({moved.x, moved.y});
    }
  }
  return corners;
}

Region Outlines::offset_of(const Node& node) {
  const double distance = node.number("r", node.number("delta", 1));
  if (!std::isfinite(distance)) return {};
  Join join{.style = node.flag("chamfer") ? Join::Style::chamfer : Join::Style::mitre};
  if (node.has("r")) {
    const int sides = facets_.sides(node, std::abs(distance));
    require_few_facets(node, 4.0 * sides);
    join = {Join::Style::arc, sides, facets_.smooths(node)};
  }
  return offset(operand(node), distance, join);
}

/// A sum of unions is the union of the sums of their parts.
Region Outlines::sum_of(const Node& node) {
  constexpr size_t max_sums = 5'000'000;
  Region sum = regularized(region(*node.children[0]));
  for (const Node* child : std::span(node.children).subspan(1)) {
    const Region term = regularized(region(*child));
    if (corners_of(sum).size() * corners_of(term).size() > max_sums) return export_(node);
    const std::vector<Ring> pieces = convex_pieces(term);
    std::vector<Region> sums;
    for (const Ring& a : convex_pieces(sum)) {
      for (const Ring& b : pieces) sums.push_back(convex_sum(a, b));
    }
    sum = combine(Kind::group, sums);
  }
  return sum;
}

}  // namespace lancer::openscad

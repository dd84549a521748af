#include "formats/openscad/analyze.h"

#include <map>
#include <ranges>

#include <fmt/format.h>

#include "formats/openscad/facets.h"

namespace lancer::openscad {
namespace {

Dimension dimension_of_file(const Node& node) {
  const std::string extension = node.file_extension();
  return extension == ".svg" || extension == ".dxf" ? Dimension::flat : Dimension::solid;
}

Dimension first_dimension(const Node& node) {
  for (const Node* child : node.children) {
    if (child->dimension != Dimension::none) return child->dimension;
  }
  return Dimension::none;
}

/// What a statement takes, and what it makes of it.
struct Signature {
  Dimension operands, result;
};

Signature signature_of(const Node& node) {
  using enum Dimension;
  switch (node.kind) {
    case Kind::offset:
    case Kind::fill:
      return {flat, flat};
    case Kind::projection:
      return {solid, flat};
    case Kind::linear_extrude:
    case Kind::rotate_extrude:
    case Kind::roof:
      return {flat, solid};
    case Kind::cube:
    case Kind::sphere:
    case Kind::cylinder:
    case Kind::polyhedron:
    case Kind::surface:
      return {none, solid};
    case Kind::square:
    case Kind::circle:
    case Kind::polygon:
    case Kind::text:
      return {none, flat};
    case Kind::import:
      return {none, dimension_of_file(node)};
    default:
      return {first_dimension(node), first_dimension(node)};
  }
}

void keep_operands(Node& node, Dimension wanted, Warnings& warnings) {
  const auto is_unfit = [&](const Node* child) {
    return wanted == Dimension::none || child->dimension != wanted;
  };
  for (const Node* child : node.children) {
    if (wanted == Dimension::none || child->dimension == Dimension::none || !is_unfit(child))
      continue;
    warnings.add(child->source, wanted == Dimension::flat
                                    ? "a 3D object among 2D ones is left out, as in OpenSCAD"
                                    : "a 2D object among 3D ones is left out, as in OpenSCAD");
  }
  const bool is_emptied =
      (node.kind == Kind::intersection && std::ranges::any_of(node.children, is_unfit)) ||
      (node.kind == Kind::difference && !node.children.empty() && is_unfit(node.children[0]));
  if (is_emptied) node.children.clear();
  std::erase_if(node.children, is_unfit);
}

/// Real designs have these, where a part is switched off by arithmetic, and OpenSCAD says nothing.
void warn_of_impossible_size(const Node& node, Warnings& warnings) {
  if (node.kind != Kind::cube && node.kind != Kind::square && node.kind != Kind::sphere &&
      node.kind != Kind::circle && node.kind != Kind::cylinder)
    return;
  for (const std::string_view name : {"size", "r", "r1", "r2", "h"}) {
    const Vec3 size = node.vector(name, splat(1));
    if (is_finite(size) && min_component(size) >= 0) continue;
    warnings.add(
        node.source,
        fmt::format(
            "'{}' is negative, infinite or not a number, so this {} is left out, as in OpenSCAD",
            name, node.name));
  }
}

void set_dimension(Node& node, Warnings& warnings) {
  warn_of_impossible_size(node, warnings);
  const Signature signature = signature_of(node);
  keep_operands(node, signature.operands, warnings);
  // An old form of extrusion reads its own outlines, and only OpenSCAD knows their format.
  if (signature.operands == Dimension::flat && !node.string("file").empty()) {
    node.kind = Kind::import;
    node.children.clear();
  }
  if (node.kind == Kind::multmatrix && !is_finite(matrix_of(node))) {
    warnings.add(node.source, "a matrix holds inf or nan, so its object is left out");
    node.children.clear();
  }
  if (node.kind == Kind::minkowski && node.children.size() == 1) node.kind = Kind::group;
  node.dimension =
      is_leaf(node.kind) || !node.children.empty() ? signature.result : Dimension::none;
}

double arc_radius_of(const Node& node) {
  double radius = 0;
  for (const Node* child : node.children) radius = std::max(radius, child->arc_radius);
  if (node.kind == Kind::multmatrix && radius > 0) {
    const Affine matrix = matrix_of(node);
    return radius * std::max(length(matrix.x), length(matrix.y));
  }
  const double own = std::abs(node.number("r", 0));
  return is_round(node) && std::isfinite(own) ? radius + own : radius;
}

void gather_from_children(Node& node) {
  node.has_curve = is_round(node);
  node.arc_radius = node.dimension == Dimension::flat ? arc_radius_of(node) : 0;
  node.circles = node.kind == Kind::circle && node.has_curve ? 1 : 0;
  const bool is_boolean = is_union(node.kind) || is_cut(node.kind);
  node.is_compass_work = is_boolean || node.kind == Kind::square || node.circles > 0;
  for (Node*& child : node.children) {
    // Each call of a module leaves a group, mostly of one child.
    if (child->kind == Kind::group && child->children.size() == 1) child = child->children[0];
    node.height = std::max(node.height, child->height + 1);
    if (is_boolean) node.circles += child->circles;
    node.has_curve = node.has_curve || child->has_curve;
    node.is_compass_work = node.is_compass_work && child->is_compass_work;
  }
}

}  // namespace

void analyze(Node& root, Warnings& warnings) {
  std::vector<Node*> parents_first{&root};
  for (size_t i = 0; i < parents_first.size(); ++i) {
    const std::vector<Node*>& children = parents_first[i]->children;
    parents_first.insert(parents_first.end(), children.rbegin(), children.rend());
  }
  std::map<std::pair<std::vector<uint32_t>, std::string_view>, uint32_t> twins;
  for (Node* node : std::views::reverse(parents_first)) {
    set_dimension(*node, warnings);
    gather_from_children(*node);
    std::vector<uint32_t> below;
    below.reserve(node->children.size());
    for (const Node* child : node->children) below.push_back(child->twin);
    node->twin = twins.try_emplace({std::move(below), node->head}, twins.size()).first->second;
  }
}

}  // namespace lancer::openscad

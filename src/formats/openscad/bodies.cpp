#include "formats/openscad/bodies.h"

#include "formats/openscad/convex_pieces.h"
#include "formats/openscad/extrude.h"
#include "formats/openscad/hull.h"
#include "formats/openscad/polyhedron.h"
#include "formats/openscad/precision.h"
#include "formats/openscad/primitives.h"
#include "formats/openscad/projection.h"
#include "formats/openscad/revolve.h"
#include "formats/openscad/roof.h"
#include "scene/mesh_topology.h"

namespace lancer::openscad {
namespace {

using scene::Mesh;

double volume_of(const Mesh& mesh) {
  double volume = 0;
  for (size_t t = 0; t < mesh.triangles.size(); ++t)
    volume += dot(mesh.positions[mesh.triangles[t][0]] - mesh.positions[0], area_vector(mesh, t));
  return std::abs(volume) / 6;
}

std::vector<Mesh> hulls_of(const ConvexParts& parts) {
  std::vector<Mesh> hulls;
  for (const Polytope& part : parts) {
    Mesh hull = convex_hull(corners_of(part));
    if (!hull.triangles.empty()) hulls.push_back(std::move(hull));
  }
  return hulls;
}

/// Each sum has about the corners of its two terms, and finding them looks at each pair.
double cost_of_sums(const std::vector<Mesh>& a, const std::vector<Mesh>& b) {
  constexpr double pairs_for_one_corner = 500;
  const auto corners = [](const std::vector<Mesh>& meshes) {
    double count = 0;
    for (const Mesh& mesh : meshes) count += static_cast<double>(mesh.positions.size());
    return count;
  };
  return corners(a) * static_cast<double>(b.size()) + corners(b) * static_cast<double>(a.size()) +
         corners(a) * corners(b) / pairs_for_one_corner;
}

}  // namespace

Bodies::Bodies(Facets facets, const Exporter& exporter, Warnings& warnings)
    : facets_(facets),
      exporter_(exporter),
      warnings_(warnings),
      outlines_(
          facets, warnings, [this](const Node& node) { return project(node, *this); },
          [this](const Node& node) { return exporter_.region(node, facets_, evaluator()); }) {
  if (facets.fine > Facets::coarsest)
    coarser_ = std::make_unique<Bodies>(facets.coarser(), exporter, warnings);
}

const Body& Bodies::body(const Node& node) {
  return bodies_.get(node, [&] { return make(node); });
}

Body Bodies::prism(const Node& node, double height) {
  return lone(node, extrude(regularized(outlines_.region(node)), {.rise = {0, 0, height}}));
}

Affine Bodies::frame(const Node& node) {
  if (node.kind == Kind::multmatrix) return matrix_of(node);
  if (node.kind != Kind::resize) return {};
  return resizings_.get(node, [&] {
    if (node.dimension == Dimension::flat)
      return resizing(node, bounds_of(outlines_.operand(node)));
    Bounds bounds;
    for (const Vec3 corner : corners_of_children(node)) bounds = merge(bounds, corner);
    return resizing(node, bounds);
  });
}

Body Bodies::make(const Node& node) {
  switch (node.kind) {
    case Kind::cube:
    case Kind::sphere:
    case Kind::cylinder:
      return lone(node, primitive_mesh(node, facets_));
    case Kind::polyhedron:
      return lone(node, polyhedron_mesh(node, warnings_));
    case Kind::linear_extrude:
      return lone(node, linear_extrude(node, outlines_.operand(node), facets_));
    case Kind::rotate_extrude:
      return lone(node, rotate_extrude(node, outlines_.operand(node), facets_, warnings_));
    case Kind::roof:
      return lone(node, roof(node, outlines_.operand(node), facets_));
    case Kind::hull:
      return lone(node, convex_hull(corners_of_children(node)));
    case Kind::minkowski:
      return sum_of(node);
    default:
      return exported(node);
  }
}

Body Bodies::lone(const Node& node, Mesh mesh) const {
  Body body{.sides = node.has_curve ? facets_.fine : 0};
  if (!mesh.triangles.empty()) body.meshes.push_back(std::move(mesh));
  return body;
}

Evaluator Bodies::evaluator() {
  return {.mesh =
              [this](const Node& node) {
                const std::vector<Mesh>& meshes = body(node).meshes;
                return meshes.empty() ? Mesh{} : meshes[0];
              },
          .region = [this](const Node& node) { return outlines_.region(node); }};
}

Body Bodies::exported(const Node& node) {
  Body body = lone(node, exporter_.mesh(node, facets_, evaluator()));
  if (body.sides > 0) body.sides = exported_sides;
  return body;
}

/// A sum of unions is the union of the sums of their parts.
Body Bodies::sum_of(const Node& node) {
  const auto give_up = [&] { return can_coarsen(node) ? coarser_->body(node) : exported(node); };
  const double max_cost = can_coarsen(node) ? 2e5 : 2e6;
  Body sum = lone(node, {});
  for (const Node* child : node.children) {
    const std::optional<ConvexParts> split = parts(*child);
    if (!split) return give_up();
    std::vector<Mesh> term = hulls_of(*split);
    if (term.empty() || sum.meshes.empty()) {
      std::ranges::move(term, std::back_inserter(sum.meshes));
      continue;
    }
    if (cost_of_sums(sum.meshes, term) > max_cost) return give_up();
    std::vector<Mesh> sums;
    for (const Mesh& a : sum.meshes) {
      for (const Mesh& b : term) sums.push_back(convex_sum(a, b));
    }
    sum.meshes = std::move(sums);
  }
  return sum;
}

std::vector<Vec3> Bodies::corners(const Node& node) {
  std::vector<Vec3> found;
  const auto add = [&](const std::vector<Vec3>& more) {
    found.insert(found.end(), more.begin(), more.end());
  };
  if (is_union(node.kind) || node.kind == Kind::hull) {
    const Affine map = frame(node);
    found = corners_of_children(node);
    for (Vec3& corner : found) corner = map.point(corner);
  } else if (node.kind == Kind::polyhedron) {
    // Libraries hand points to `hull` as one meaningless face.
    const std::vector<Vec3> points = read_points(node, warnings_);
    for (const std::vector<uint32_t>& face : read_loops(node, "faces", points.size(), warnings_)) {
      for (const uint32_t index : face) found.push_back(points[index]);
    }
  } else if (const auto split = is_cut(node.kind) ? parts(node) : std::nullopt) {
    for (const Polytope& part : *split) add(corners_of(part));
  } else if (is_cut(node.kind) && can_coarsen(node)) {
    found = coarser_->corners(node);
  } else {
    for (const Mesh& mesh : body(node).meshes) add(mesh.positions);
  }
  return found;
}

std::vector<Vec3> Bodies::corners_of_children(const Node& node) {
  std::vector<Vec3> found;
  for (const Node* child : node.children)
    std::ranges::copy(corners(*child), std::back_inserter(found));
  return found;
}

std::optional<ConvexParts> Bodies::parts(const Node& node) {
  if (is_union(node.kind)) return parts_of_children(node);
  if (!is_cut(node.kind)) return parts_of_body(node);
  std::optional<ConvexParts> left = parts(*node.children[0]);
  for (size_t i = 1; left && i < node.children.size(); ++i) {
    const std::optional<ConvexParts> cutters = parts(*node.children[i]);
    if (!cutters) return std::nullopt;
    left = node.kind == Kind::difference ? subtract(std::move(*left), *cutters)
                                         : intersect(*left, *cutters);
  }
  return left;
}

std::optional<ConvexParts> Bodies::parts_of_children(const Node& node) {
  const Affine map = frame(node);
  ConvexParts all;
  for (const Node* child : node.children) {
    std::optional<ConvexParts> split = parts(*child);
    if (!split) return std::nullopt;
    for (Polytope& part : *split) all.push_back(transformed(std::move(part), map));
  }
  std::erase_if(all, [](const Polytope& part) { return part.empty(); });
  return all;
}

std::optional<ConvexParts> Bodies::parts_of_body(const Node& node) {
  ConvexParts all;
  if (node.kind == Kind::linear_extrude && Extrusion::of(node).is_straight()) {
    for (const Ring& piece : convex_pieces(outlines_.operand(node)))
      all.push_back(to_polytope(extrude({{piece}}, Extrusion::of(node))));
    return all;
  }
  const bool is_convex = node.kind == Kind::cube || node.kind == Kind::sphere ||
                         node.kind == Kind::cylinder || node.kind == Kind::hull;
  for (const Mesh& mesh : body(node).meshes) {
    const Mesh hull = is_convex ? mesh : convex_hull(mesh.positions);
    if (std::abs(volume_of(hull) - volume_of(mesh)) > export_precision * volume_of(hull))
      return std::nullopt;
    all.push_back(to_polytope(hull));
  }
  return all;
}

}  // namespace lancer::openscad

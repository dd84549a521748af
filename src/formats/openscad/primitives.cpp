#include "formats/openscad/primitives.h"

#include "formats/openscad/polyhedron.h"
#include "formats/openscad/sweep.h"

namespace lancer::openscad {
namespace {

bool is_size(double length) { return length > 0 && std::isfinite(length); }

double radius_of(const Node& node, std::string_view name) {
  return node.number(name, node.number("r", node.number("d", 2) / 2));
}

std::optional<ExactShape> box(Vec3 size, Vec3 share_before_origin) {
  if (!is_size(size.x) || !is_size(size.y) || !is_size(size.z)) return std::nullopt;
  return ExactShape{scene::Box{size}, translation((splat(0.5) - share_before_origin) * size)};
}

std::optional<ExactShape> cone(scene::Cone cone, double share_below_origin) {
  if (!is_size(cone.height) || !is_size(cone.bottom_radius + cone.top_radius) ||
      std::min(cone.bottom_radius, cone.top_radius) < 0) {
    return std::nullopt;
  }
  return ExactShape{cone, translation({0, 0, -share_below_origin * cone.height})};
}

Ring circle(double radius, int sides) {
  Ring ring(sides);
  for (int i = 0; i < sides; ++i) ring[i] = radius * on_circle(360.0 * i / sides);
  return ring;
}

Ring rectangle(Vec3 low, Vec3 high) {
  return {{low.x, low.y}, {high.x, low.y}, {high.x, high.y}, {low.x, high.y}};
}

/// OpenSCAD's sphere has a flat face at each pole. A round one has a point there, and a ring on its
/// equator, so that it reaches as far as the exact sphere along each axis.
scene::Mesh sphere_mesh(const Node& node, double radius, Facets facets) {
  const int sides = facets.sides(node, radius);
  require_few_facets(node, square<double>(sides));
  const bool is_pointed = facets.smooths(node);
  const int bands = (sides + 1) / 2;
  const auto place = [&](Vec2 p, int step) {
    const Vec2 latitude = on_circle(180 * (step + (is_pointed ? 0 : 0.5)) / bands);
    return at_height(latitude.y * p, -radius * latitude.x);
  };
  return sweep_mesh({{circle(radius, sides)}},
                    {is_pointed ? bands : bands - 1, place, !is_pointed});
}

Region polygon_region(const Node& node, Warnings& warnings) {
  Ring points;
  for (const Vec3 point : read_points(node, warnings)) points.push_back({point.x, point.y});
  if (node["paths"].items().empty()) return fill_even_odd({&points, 1});
  std::vector<Ring> rings;
  for (const std::vector<uint32_t>& path : read_loops(node, "paths", points.size(), warnings)) {
    Ring& ring = rings.emplace_back();
    for (const uint32_t index : path) ring.push_back(points[index]);
  }
  return fill_even_odd(rings);
}

}  // namespace

std::optional<ExactShape> exact_shape(const Node& node, double height) {
  const double centring = node.flag("center") ? 0.5 : 0;
  const Vec3 size = node.vector("size", splat(1));
  const double radius = radius_of(node, "r");
  switch (node.kind) {
    case Kind::cube:
      return box(size, splat(centring));
    case Kind::square:
      return box({size.x, size.y, height}, {centring, centring, 0});
    case Kind::cylinder:
      return cone({radius_of(node, "r1"), radius_of(node, "r2"), node.number("h", 1)}, centring);
    case Kind::circle:
      return cone({radius, radius, height}, 0);
    default:
      return is_size(radius) ? std::optional(ExactShape{scene::Sphere{radius}}) : std::nullopt;
  }
}

std::optional<ExactShape> as_torus(const Node& node) {
  if (!is_round(node) || std::abs(node.number("angle", 360)) < 360) return std::nullopt;
  Affine frame;
  const Node* below = &node;
  while (below->children.size() == 1) {
    below = below->children[0];
    if (below->kind == Kind::multmatrix) {
      frame = frame * matrix_of(*below);
    } else if (below->kind != Kind::color) {
      break;
    }
  }
  if (below->kind != Kind::circle || !is_round(*below)) return std::nullopt;
  // The torus is stretched along its axis to give an upright ellipse.
  const Vec3 across{frame.x.x, frame.y.x, 0};
  const Vec3 along{frame.x.y, frame.y.y, 0};
  const scene::Torus torus{std::abs(frame.origin.x), radius_of(*below, "r") * length(across)};
  if (!is_size(torus.tube_radius) || torus.tube_radius >= torus.radius ||
      std::abs(dot(across, along)) >= 1e-6 * length(across) * length(along)) {
    return std::nullopt;
  }
  return ExactShape{
      torus, translation({0, 0, frame.origin.y}) * scaling({1, 1, length(along) / length(across)})};
}

scene::Mesh primitive_mesh(const Node& node, Facets facets) {
  const std::optional<ExactShape> shape = exact_shape(node);
  if (!shape) return {};
  const Vec3 origin = shape->frame.origin;
  if (const auto* sphere = std::get_if<scene::Sphere>(&shape->content))
    return sphere_mesh(node, sphere->radius, facets);
  if (const auto* cube = std::get_if<scene::Box>(&shape->content)) {
    const Vec3 low = origin - 0.5 * cube->size;
    const Vec3 high = origin + 0.5 * cube->size;
    const auto place = [&](Vec2 p, int step) { return at_height(p, step == 0 ? low.z : high.z); };
    return sweep_mesh({{rectangle(low, high)}}, {.place = place});
  }
  const auto [bottom_radius, top_radius, height] = std::get<scene::Cone>(shape->content);
  const int sides = facets.sides(node, std::max(bottom_radius, top_radius));
  require_few_facets(node, 4.0 * sides);
  const auto place = [&](Vec2 p, int step) {
    return at_height((step == 0 ? bottom_radius : top_radius) * p, origin.z + step * height);
  };
  return sweep_mesh({{circle(1, sides)}}, {.place = place});
}

Region primitive_region(const Node& node, Facets facets, Warnings& warnings) {
  if (node.kind == Kind::polygon) return polygon_region(node, warnings);
  const std::optional<ExactShape> shape = exact_shape(node);
  if (!shape) return {};
  if (const auto* plate = std::get_if<scene::Box>(&shape->content)) {
    const Vec3 center = shape->frame.origin;
    return {{rectangle(center - 0.5 * plate->size, center + 0.5 * plate->size)}};
  }
  const double radius = radius_of(node, "r");
  const int sides = facets.sides(node, radius);
  require_few_facets(node, 4.0 * sides);
  return {{circle(radius, sides)}};
}

}  // namespace lancer::openscad

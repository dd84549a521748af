#include "formats/openscad/facets.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "formats/openscad/analyze.h"

namespace lancer::openscad {
namespace {

constexpr int max_deliberate_sides = 12;
/// Steps of 3 degrees: a circle that fills a picture is a fifth of a pixel from round.
constexpr int finest = 120;

bool is_few(double count) { return count > 0 && count < max_deliberate_sides + 1; }

bool holds(const Node& root, Kind kind) {
  bool found = false;
  for_each_distinct(root, [&](const Node& node) {
    found = found || (node.kind == kind && is_round(node));
    return !found && node.has_curve;
  });
  return found;
}

}  // namespace

bool is_round(const Node& node) {
  const bool is_polygon = is_few(node["$fn"].number());
  switch (node.kind) {
    case Kind::sphere:
    case Kind::cylinder:
    case Kind::circle:
    case Kind::rotate_extrude:
    case Kind::text:
      return !is_polygon;
    case Kind::offset:
      return !is_polygon && node.has("r");
    case Kind::roof:
      return !is_polygon && node.string("method") != "straight";
    case Kind::import:
      return !is_polygon && (node.dimension == Dimension::flat || node.name != "import");
    case Kind::linear_extrude: {
      const Vec3 scale = node.vector("scale", splat(1));
      return (node.flag("twist") || scale.x != scale.y) && !is_polygon &&
             !is_few(node.number("slices", 0));
    }
    default:
      return false;
  }
}

double widest_half_step(double radius, double sag) {
  return std::acos(1 - std::min(1.0, sag / radius));
}

int printed_sides(const Node& node, double radius) {
  const double count = node["$fn"].number();
  if (radius < 0x1p-20 || (node.has("$fn") && !std::isfinite(count))) return 3;
  const auto by_size = [&](double angle, double side) {
    return std::min(360 / std::max(0.01, angle), 2 * pi * radius / std::max(0.01, side));
  };
  const double sag = node.number("$fe", 0);
  const double wanted = sag >= 0x1p-20 ? std::min(pi / widest_half_step(radius, sag), by_size(0, 0))
                                       : by_size(node.number("$fa", 12), node.number("$fs", 2));
  const double sides = count > 0 ? std::max(count, 3.0) : std::ceil(std::max(5.0, wanted));
  return static_cast<int>(std::min(sides, limits::facets));
}

void require_few_facets(const Node& node, double count) {
  if (count <= limits::facets) return;
  throw Fault(node.source,
              fmt::format("this {} would have over {:.0f} facets; lower its $fn, slices or twist",
                          node.name, limits::facets));
}

Vec2 on_circle(double angle) {
  const double rest = std::remainder(angle, 90);
  Vec2 point{std::cos(radians(rest)), std::sin(radians(rest))};
  const auto quarters = static_cast<int>(std::fmod(std::round((angle - rest) / 90), 4) + 4);
  for (int i = 0; i < quarters; ++i) point = {-point.y, point.x};
  return point;
}

Facets Facets::for_design(const Node& root) {
  constexpr double max_triangles = 1e6;
  double patches = 0;  // Each has about as many triangles as a sphere.
  for_each_distinct(root, [&](const Node& node) {
    if (node.kind == Kind::hull || node.kind == Kind::minkowski) {
      if (holds(node, Kind::sphere) || holds(node, Kind::rotate_extrude)) patches += 2;
      return false;
    }
    const bool sweeps = node.kind == Kind::rotate_extrude || node.kind == Kind::linear_extrude;
    if (sweeps && is_round(node) && std::ranges::any_of(node.children, &Node::has_curve)) ++patches;
    return node.has_curve && !sweeps;
  });
  Facets facets{finest};
  while (facets.fine > coarsest && patches * square(facets.fine) > max_triangles)
    facets = facets.coarser();
  return facets;
}

Facets Facets::coarser() const { return {fine == finest ? 3 * coarsest : fine - coarsest}; }

int Facets::sides(const Node& node, double radius) const {
  const int printed = printed_sides(node, radius);
  if (!smooths(node)) return printed;
  // A design that asks for much more has a large arc to show.
  const bool follows_design = fine == finest && node.kind != Kind::sphere;
  return follows_design ? fine * std::clamp(printed / fine, 1, 3) : fine;
}

}  // namespace lancer::openscad

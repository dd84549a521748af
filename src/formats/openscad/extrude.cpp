#include "formats/openscad/extrude.h"

#include "formats/openscad/sweep.h"

namespace lancer::openscad {
namespace {

double largest(const Region& region, const std::function<double(Vec2)>& measure) {
  double most = 0;
  for (const Vec2 corner : corners_of(region)) most = std::max(most, measure(corner));
  return most;
}

/// The length, seen from above, of a spiral that turns by `angle` while its radius changes by the
/// factor `scale`, and is `radius` at its widest.
double spiral_length(double radius, double angle, double scale) {
  if (scale == 1) return radius * angle;
  const double last = angle * std::max(scale, 1.0) / std::abs(scale - 1);
  const auto from_center = [&](double to) {
    return radius / last * (to * std::hypot(1, to) + std::asinh(to)) / 2;
  };
  return from_center(last) - from_center(last - angle);
}

/// 2021.01 prints every argument, in another order, and cuts warped walls less.
bool is_of_2021(const Node& node) { return node.precedes("convexity", "scale"); }

double facet_length(const Node& node) { return std::max(0.01, node.number("$fs", 2)); }
double facet_angle(const Node& node) { return std::max(0.01, node.number("$fa", 12)); }

double slices_of_taper(const Node& node, const Extrusion& extrusion, const Region& region) {
  if (const double count = node.number("$fn", 0); count > 0)
    return std::max(1.0, std::floor(count));
  const double lean = largest(region, [&](Vec2 p) {
    return std::hypot((extrusion.scale.x - 1) * p.x, (extrusion.scale.y - 1) * p.y);
  });
  return std::ceil(std::hypot(lean, extrusion.rise.z) / facet_length(node));
}

double slices_of_twist(const Node& node, const Extrusion& extrusion, const Region& region) {
  const double twist = std::abs(extrusion.twist);
  const double radius = largest(region, [](Vec2 p) { return length(p); });
  const double scale = extrusion.scale.x == extrusion.scale.y ? extrusion.scale.x : 1;
  const double path = std::hypot(spiral_length(radius, radians(twist), scale), extrusion.rise.z);
  double wanted = std::min(twist / facet_angle(node), path / facet_length(node));
  if (const double sag = node.number("$fe", 0); sag > 0 && scale == 1)
    wanted = radians(twist) / (2 * widest_half_step(radius, sag));
  if (const double count = node.number("$fn", 0); count > 0) wanted = twist / 360 * count;
  return std::ceil(std::max(wanted, twist / 120));
}

/// OpenSCAD's count, which follows the longest path that a corner takes.
double printed_slices(const Node& node, const Extrusion& extrusion, const Region& region) {
  if (const double slices = node.number("slices", 0); slices >= 1) return std::floor(slices);
  if (extrusion.is_straight()) return 1;
  if (extrusion.twist == 0) return slices_of_taper(node, extrusion, region);
  const double of_twist = slices_of_twist(node, extrusion, region);
  if (extrusion.scale.x == extrusion.scale.y || is_of_2021(node)) return of_twist;
  return std::max(of_twist, slices_of_taper(node, extrusion, region));
}

Vec2 edge_of(const Ring& ring, size_t i) { return ring[(i + 1) % ring.size()] - ring[i]; }

/// Splits each edge into `pieces(edge)` equal ones.
Ring subdivided(const Ring& ring, const std::function<double(Vec2)>& pieces) {
  Ring finer;
  for (size_t i = 0; i < ring.size(); ++i) {
    const Vec2 edge = edge_of(ring, i);
    const auto count = std::max(1L, std::lround(pieces(edge)));
    for (int k = 0; k < count; ++k) finer.push_back(ring[i] + (1.0 * k / count) * edge);
  }
  return finer;
}

Region subdivided(Region region, const std::function<double(Vec2)>& pieces) {
  for (Patch& patch : region) {
    for (Ring& ring : patch) ring = subdivided(ring, pieces);
  }
  return region;
}

/// Shares out at most `count` pieces by the edges' lengths, with Webster's method. Edges that are
/// alike to a thousandth get the same number.
Ring apportioned(const Ring& ring, double count, const std::function<double(Vec2)>& measure) {
  std::vector<double> lengths(ring.size());
  for (size_t i = 0; i < ring.size(); ++i) lengths[i] = measure(edge_of(ring, i));
  double too_short = 0;
  double piece = std::ranges::max(lengths);
  for (int halving = 0; halving < 50; ++halving) {
    const double trial = (too_short + piece) / 2;
    double total = 0;
    for (const double length : lengths) total += std::max(1.0, std::round(length / trial));
    (total > count ? too_short : piece) = trial;
  }
  return subdivided(ring, [&](Vec2 edge) { return measure(edge) / (1.001 * piece); });
}

/// The versions after 2021.01 cut the outlines of warped walls as they cut a circle.
Ring segmented(const Ring& ring, const Node& node, const Extrusion& extrusion, int slices) {
  const auto longest = [&](Vec2 edge) {
    double most = 0;
    const int steps = extrusion.scale.x == extrusion.scale.y ? 1 : slices;
    for (int step = 0; step <= steps; ++step) {
      const double share = 1.0 * step / steps;
      most = std::max(most, length(extrusion.point(edge, share) - extrusion.point({}, share)));
    }
    return most;
  };
  double count = node.number("segments", node.number("$fn", 0));
  if (!node.has("segments") && !(count > 0)) {
    const auto by_length = [&](Vec2 edge) { return std::ceil(longest(edge) / facet_length(node)); };
    double total = 0;
    for (size_t i = 0; i < ring.size(); ++i) total += by_length(edge_of(ring, i));
    count = std::ceil(360 / facet_angle(node));
    if (total < count) return subdivided(ring, by_length);
  }
  if (!(count > static_cast<double>(ring.size()))) return ring;
  require_few_facets(node, count);
  return apportioned(ring, count, longest);
}

/// Outlines, and how many times they are repeated up the extrusion.
struct Lattice {
  Region outlines;
  double slices;
};

/// Each step of a twist warps the quad over an edge, by the edge's length times the step's angle.
/// Edges about as long as a corner's step keep that as small as the sag of a circle.
Lattice smooth_twist(const Region& region, const Extrusion& extrusion, Facets facets) {
  // A thread of many turns is seen from too far to show as many facets in each.
  constexpr double finest_turns = 4;
  const double turns = std::abs(extrusion.twist) / 360;
  const double longest = pi * bounds_of(region).diagonal() / facets.fine;
  return {subdivided(region, [&](Vec2 edge) { return std::ceil(length(edge) / longest); }),
          std::ceil(std::max(facets.fine * std::clamp(turns, 0.25, finest_turns),
                             std::min(facets.fine, 2 * Facets::coarsest) * turns))};
}

/// An uneven scale turns each slanting edge on its way up, and so warps its wall. The wall is cut
/// until neighbouring normals are as close as those of a circle; mostly it needs no cut at all.
Lattice smooth_taper(const Region& region, const Extrusion& extrusion, Facets facets) {
  const double step = 2 * pi / facets.fine;
  double largest_turn = 0;
  Region outlines = subdivided(region, [&](Vec2 edge) {
    const Vec2 top{extrusion.scale.x * edge.x, extrusion.scale.y * edge.y};
    largest_turn = std::max(largest_turn, std::abs(angle_between(edge, top)));
    const double warp = std::abs(cross(edge, top)) / length(edge);
    return std::ceil(std::atan2(warp, extrusion.rise.z) / step);
  });
  return {std::move(outlines), std::max(1.0, std::ceil(largest_turn / step))};
}

Lattice lattice_of(const Node& node, const Region& region, Facets facets) {
  const Extrusion extrusion = Extrusion::of(node);
  if (facets.smooths(node))
    return (extrusion.twist != 0 ? smooth_twist : smooth_taper)(region, extrusion, facets);
  Lattice lattice{region, printed_slices(node, extrusion, region)};
  if (extrusion.is_straight() || is_of_2021(node)) return lattice;
  require_few_facets(node, 2 * lattice.slices * static_cast<double>(corners_of(region).size()));
  for (Patch& patch : lattice.outlines) {
    for (Ring& ring : patch)
      ring = segmented(ring, node, extrusion, static_cast<int>(lattice.slices));
  }
  return lattice;
}

}  // namespace

Extrusion Extrusion::of(const Node& node) {
  const auto finite_or = [](double value, double otherwise) {
    return std::isfinite(value) ? value : otherwise;
  };
  const Vec3 along = node.vector("v", {0, 0, 1});
  const double height = node.number("height", node.has("v") ? length(along) : 100);
  const Vec3 rise = std::max(height, 0.0) * normalize_or(along, {});
  const Vec3 scale = node.vector("scale", splat(1));
  return {.base = node.flag("center") ? -0.5 * rise : Vec3{},
          .rise = rise,
          .twist = finite_or(node.number("twist", 0), 0),
          .scale = {std::max(finite_or(scale.x, 1), 0.0), std::max(finite_or(scale.y, 1), 0.0)}};
}

bool Extrusion::is_empty() const { return !is_finite(rise) || rise.z <= 0; }

Vec3 Extrusion::point(Vec2 p, double share) const {
  const Vec2 turn = on_circle(-twist * share);
  return base + share * rise +
         Vec3{std::lerp(1, scale.x, share) * (turn.x * p.x - turn.y * p.y),
              std::lerp(1, scale.y, share) * (turn.y * p.x + turn.x * p.y), 0};
}

scene::Mesh extrude(const Region& region, const Extrusion& extrusion, int slices) {
  if (extrusion.is_empty()) return {};
  const bool ends_flat = extrusion.scale.x == 0 || extrusion.scale.y == 0;
  // As in OpenSCAD: the shorter diagonal, with ties settled by the way that the wall turns.
  const auto splits_from_start = [&](Vec3 from_start, Vec3 from_end, int step, bool is_hole) {
    const double a = std::hypot(from_start.x, from_start.y);
    const double b = std::hypot(from_end.x, from_end.y);
    const bool is_tie = 2e5 * std::abs(a - b) <= a + b;
    const bool is_shorter = is_tie ? is_hole == (extrusion.twist <= 0) : a < b;
    return is_shorter != (ends_flat && step == slices - 1);
  };
  const auto place = [&](Vec2 p, int step) { return extrusion.point(p, 1.0 * step / slices); };
  return sweep_mesh(region, {slices, place, true, splits_from_start});
}

scene::Mesh linear_extrude(const Node& node, const Region& region, Facets facets) {
  const Extrusion extrusion = Extrusion::of(node);
  if (extrusion.is_empty() || region.empty()) return {};
  const auto [outlines, slices] = lattice_of(node, region, facets);
  require_few_facets(node, 2 * slices * static_cast<double>(corners_of(outlines).size()));
  return extrude(outlines, extrusion, static_cast<int>(slices));
}

}  // namespace lancer::openscad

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

/// OpenSCAD's count, which follows the longest path that a corner takes.
double printed_slices(const Node& node, const Extrusion& extrusion, const Region& region) {
  if (const double slices = node.number("slices", 0); slices >= 1) return std::floor(slices);
  if (extrusion.is_straight()) return 1;
  const double count = node.number("$fn", 0);
  const double facet_length = std::max(0.01, node.number("$fs", 2));
  const double height = extrusion.rise.z;
  const double twist = std::abs(extrusion.twist);
  if (twist == 0) {
    const double lean = largest(region, [&](Vec2 p) {
      return std::hypot((extrusion.scale.x - 1) * p.x, (extrusion.scale.y - 1) * p.y);
    });
    return count > 0 ? std::max(1.0, std::floor(count))
                     : std::ceil(std::hypot(lean, height) / facet_length);
  }
  const double radius = largest(region, [](Vec2 p) { return length(p); });
  const double scale = extrusion.scale.x == extrusion.scale.y ? extrusion.scale.x : 1;
  const double path = std::hypot(spiral_length(radius, radians(twist), scale), height);
  const double wanted =
      count > 0 ? twist / 360 * count
                : std::min(twist / std::max(0.01, node.number("$fa", 12)), path / facet_length);
  return std::ceil(std::max(wanted, twist / 120));
}

/// Splits each edge into `pieces(length of the edge, length of its ring)` equal ones.
Region subdivided(Region region, const std::function<double(double, double)>& pieces) {
  for (Patch& patch : region) {
    for (Ring& ring : patch) {
      const auto edge = [&](size_t i) { return ring[(i + 1) % ring.size()] - ring[i]; };
      double perimeter = 0;
      for (size_t i = 0; i < ring.size(); ++i) perimeter += length(edge(i));
      Ring finer;
      for (size_t i = 0; i < ring.size(); ++i) {
        const auto count = std::max(1L, std::lround(pieces(length(edge(i)), perimeter)));
        for (int k = 0; k < count; ++k) finer.push_back(ring[i] + (1.0 * k / count) * edge(i));
      }
      ring = std::move(finer);
    }
  }
  return region;
}

/// Each step of a twist warps the quad over an edge, by the edge's length times the step's angle.
/// Edges about as long as a corner's step keep that as small as the sag of a circle.
Region for_smooth_twist(const Region& region, Facets facets) {
  const double longest = pi * bounds_of(region).diagonal() / facets.fine;
  return subdivided(region, [&](double edge, double) { return std::ceil(edge / longest); });
}

/// OpenSCAD refuses a profile on both sides of the axis, but a rounder one may just cross it.
Region on_one_side(const Node& node, const Region& profile, Warnings& warnings) {
  const Bounds bounds = bounds_of(profile);
  const double overhang = std::min(-bounds.low.x, bounds.high.x);
  if (overhang <= 0) return profile;
  if (overhang > 0.1 * bounds.size().x)
    warnings.add(node.source, "this profile crosses the axis, so only its wider side is turned");
  const Bounds all = grow(bounds, bounds.diagonal());
  const double far = bounds.center().x < 0 ? all.low.x : all.high.x;
  return intersect(profile,
                   {{{{0, all.low.y}, {far, all.low.y}, {far, all.high.y}, {0, all.high.y}}}});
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
  double slices = printed_slices(node, extrusion, region);
  Region outlines = region;
  if (facets.smooths(node)) {
    // A thread of many turns is seen from too far to show as many facets in each.
    constexpr double finest_turns = 4;
    const double turns = std::abs(extrusion.twist) / 360;
    slices = std::ceil(std::max(facets.fine * std::clamp(turns, 0.25, finest_turns),
                                std::min(facets.fine, 2 * Facets::coarsest) * turns));
    outlines = for_smooth_twist(region, facets);
  } else if (const double segments = node.number("segments", 0); segments > 0) {
    require_few_facets(node, segments);
    outlines = subdivided(region, [&](double edge, double all) { return segments * edge / all; });
  }
  require_few_facets(node, 2 * slices * static_cast<double>(corners_of(outlines).size()));
  return extrude(outlines, extrusion, static_cast<int>(slices));
}

scene::Mesh rotate_extrude(const Node& node, Region profile, Facets facets, Warnings& warnings) {
  profile = on_one_side(node, profile, warnings);
  const double asked = node.number("angle", 360);
  const double angle = std::abs(asked) < 360 ? asked : 360;
  if (profile.empty() || angle == 0) return {};
  const bool is_whole = angle == 360;
  const double radius = largest(profile, [](Vec2 p) { return std::abs(p.x); });

  // The versions that print `start` round the count up. Earlier ones start a whole turn at -x.
  const double share = facets.sides(node, radius) * std::abs(angle) / 360;
  const bool rounds_up = node.has("start") || facets.smooths(node);
  const int steps = std::max(1, static_cast<int>(rounds_up ? std::ceil(share) : share));
  const double start = node.number("start", is_whole ? 180 : 0);
  if (!std::isfinite(start)) return {};
  require_few_facets(node, 2.0 * steps * static_cast<double>(corners_of(profile).size()));

  // Turning the other way round, where needed, makes the faces look out.
  const bool goes_back = (angle > 0) == (bounds_of(profile).center().x > 0);
  const auto place = [&](Vec2 p, int step) {
    const int from_start = goes_back ? steps - step : step;
    const Vec2 out =
        on_circle(start + angle * (is_whole ? from_start % steps : from_start) / steps);
    // Rounding must not leave a pinhole along the axis.
    return at_height((std::abs(p.x) < 1e-5 * radius ? 0 : p.x) * out, p.y);
  };
  return sweep_mesh(profile, {.steps = steps, .place = place, .has_caps = !is_whole});
}

}  // namespace lancer::openscad

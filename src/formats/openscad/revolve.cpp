#include "formats/openscad/revolve.h"

#include "formats/openscad/sweep.h"

namespace lancer::openscad {
namespace {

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

scene::Mesh rotate_extrude(const Node& node, Region profile, Facets facets, Warnings& warnings) {
  profile = on_one_side(node, profile, warnings);
  const double asked = node.number("angle", 360);
  const double angle = std::abs(asked) < 360 ? asked : 360;
  if (profile.empty() || angle == 0) return {};
  const bool is_whole = angle == 360;
  const double radius = std::max(-bounds_of(profile).low.x, bounds_of(profile).high.x);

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

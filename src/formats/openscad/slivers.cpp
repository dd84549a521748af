#include "formats/openscad/slivers.h"

#include "formats/openscad/precision.h"

namespace lancer::openscad {
namespace {

double rounding_of(const Region& region) {
  return export_precision * bounds_of(region).magnitude();
}

/// The corners at which an outline turns back on itself, to within `angle`.
std::vector<Vec2> tips_of(const Region& region, double angle) {
  std::vector<Vec2> tips;
  for (const Patch& patch : region) {
    for (const Ring& ring : patch) {
      for (size_t i = 0; i < ring.size(); ++i) {
        const Vec2 corner = ring[(i + 1) % ring.size()];
        if (std::abs(angle_between(ring[i] - corner, ring[(i + 2) % ring.size()] - corner)) < angle)
          tips.push_back(corner);
      }
    }
  }
  return tips;
}

}  // namespace

Region regularized(const Region& region) { return without_slivers(region, rounding_of(region)); }

Region without_weave(const Region& woven, double radius, int sides) {
  // A sliver starts at a tip, where two facets cross, and is no longer than they are.
  const double step = 2 * pi / sides;
  const std::vector<Vec2> tips = tips_of(woven, 1.5 * step);
  if (tips.empty()) return woven;
  const double facet = step * radius;
  const auto is_sliver = [&](const Patch& patch) {
    const Bounds bounds = bounds_of({patch});
    return bounds.diagonal() < 2.5 * facet &&
           std::ranges::any_of(
               tips,
               [&](Vec2 tip) {
                 return contains(grow(bounds, facet), {at_height(tip, 0), at_height(tip, 0)});
               });
  };
  const auto deliberate = [&](const Region& thin) {
    Region kept = without_slivers(thin, rounding_of(woven));
    std::erase_if(kept, is_sliver);
    return kept;
  };

  Region cleaned = without_slivers(woven, 1.5 * (1 - std::cos(step / 2)) * radius);
  const Region walls = deliberate(subtract(woven, cleaned));
  const Region slots = deliberate(subtract(cleaned, woven));
  if (walls.empty() && slots.empty()) return cleaned;
  cleaned.insert(cleaned.end(), walls.begin(), walls.end());
  return regularized(subtract(unite(cleaned), slots));
}

}  // namespace lancer::openscad

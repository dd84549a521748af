#pragma once

#include <array>
#include <span>
#include <vector>

#include "math/bounds.h"

// Flat shapes, and what GEOS does with them. Its failures are thrown as `Error`.

namespace lancer::openscad {

/// The corners of a closed outline. The first is not repeated.
using Ring = std::vector<Vec2>;
/// An anticlockwise outline, then its clockwise holes.
using Patch = std::vector<Ring>;
/// Patches that do not overlap.
using Region = std::vector<Patch>;

using Triangle2 = std::array<Vec2, 3>;

constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }
constexpr Vec2 left_of(Vec2 v) { return {-v.y, v.x}; }
inline Vec2 turned(Vec2 v, double angle) {
  return std::cos(angle) * v + std::sin(angle) * left_of(v);
}
/// Anticlockwise from `a` to `b`.
inline double angle_between(Vec2 a, Vec2 b) { return std::atan2(cross(a, b), dot(a, b)); }
constexpr Vec3 at_height(Vec2 p, double z) { return {p.x, p.y, z}; }

std::vector<Vec2> corners_of(const Region& region);
Bounds bounds_of(const Region& region);
/// Empty if the map flattens it.
Region transformed(Region region, const Affine& map);
bool is_convex(const Ring& ring);
bool is_convex(const Region& region);

/// What is inside an odd number of the rings, which may cross themselves and each other.
Region fill_even_odd(std::span<const Ring> rings);
/// The patches may overlap.
Region unite(std::span<const Patch> patches);
Region subtract(const Region& region, const Region& cutter);
Region intersect(const Region& a, const Region& b);
Region convex_hull(std::span<const Vec2> points);

inline constexpr double any_mitre = 1000;
/// With its edges moved inward. A corner is cut off where it would move by more than
/// `longest_mitre` times as much.
Region shrunk(const Region& region, double distance, double longest_mitre);

/// Closes the cracks and removes the skins that are narrower than `width`.
Region without_slivers(const Region& region, double width);

/// Anticlockwise triangles, with no corners but the region's own.
std::vector<Triangle2> triangulate(const Region& region);

}  // namespace lancer::openscad

#include "formats/openscad/roof.h"

#include <fmt/format.h>

#include "formats/openscad/skeleton.h"
#include "math/random.h"

namespace lancer::openscad {
namespace {

// As shares of a patch's size, and both well within the precision of a design.
/// Corners move by this much at random, since drawings are full of events that coincide.
constexpr double jitter = 1e-7;
/// Outlines that touch are first drawn this far back, so that the jitter cannot cross them.
constexpr double inset = 2e-6;

Patch jittered(const Patch& patch, double distance, uint64_t key) {
  Patch moved;
  for (const Ring& ring : patch) {
    Ring corners;
    for (size_t i = 0; i < ring.size(); ++i) {
      if (length(ring[(i + 1) % ring.size()] - ring[i]) < 4 * distance) continue;
      key = hash(key, i);
      corners.push_back(ring[i] + distance * uniform_point(key));
    }
    if (corners.size() >= 3) moved.push_back(std::move(corners));
    if (moved.empty()) break;
  }
  return moved;
}

scene::Mesh roof_of_patch(const Patch& patch, double size, double widest_turn) {
  constexpr uint64_t attempts = 8;
  for (uint64_t attempt = 0; attempt < attempts; ++attempt) {
    const Patch base = jittered(patch, jitter * size, attempt);
    if (base.empty()) return {};
    std::optional<scene::Mesh> mesh = skeleton_faces(base, widest_turn);
    if (!mesh) continue;
    for (const Triangle2& triangle : triangulate({base})) {
      const auto first = static_cast<uint32_t>(mesh->positions.size());
      for (const Vec2 corner : triangle) mesh->positions.push_back(at_height(corner, 0));
      mesh->triangles.push_back({first, first + 2, first + 1});
    }
    return std::move(*mesh);
  }
  throw Error("its outlines are too tangled");
}

/// The work grows with the square of their number.
void require_few_corners(const Region& piece, int sides) {
  constexpr double max_corners = 50'000;
  double count = 0;
  for (const Ring& ring : piece[0]) {
    for (size_t i = 0; i < ring.size(); ++i) {
      const Vec2 corner = ring[(i + 1) % ring.size()];
      const double turn = angle_between(corner - ring[i], ring[(i + 2) % ring.size()] - corner);
      count += std::max(1.0, -turn * sides / (2 * pi));
    }
  }
  if (count > max_corners)
    throw Error(fmt::format("one piece of it has over {} corners; lower $fn", max_corners));
}

}  // namespace

scene::Mesh roof(const Node& node, const Region& region, Facets facets) {
  const bool is_straight = node.string("method") == "straight";
  scene::Mesh whole;
  for (const Patch& outline : region) {
    const Bounds bounds = bounds_of({outline});
    const double size = bounds.diagonal();
    const int sides = is_straight ? 1 : facets.sides(node, size / 2);
    const Region centred = transformed({outline}, translation(-bounds.center()));
    require_few_corners(centred, sides);
    // The tip of a cone must stay where it is.
    for (const Patch& patch : shrunk(centred, inset * size, is_straight ? any_mitre : 2)) {
      // The margin keeps each corner of a circle with these sides a single one.
      const scene::Mesh part = roof_of_patch(patch, size, 1.01 * 2 * pi / sides);
      const auto first = static_cast<uint32_t>(whole.positions.size());
      for (const Vec3 position : part.positions)
        whole.positions.push_back(position + bounds.center());
      for (const auto [a, b, c] : part.triangles)
        whole.triangles.push_back({first + a, first + b, first + c});
    }
  }
  return whole;
}

}  // namespace lancer::openscad

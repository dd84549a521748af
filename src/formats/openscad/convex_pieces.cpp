#include "formats/openscad/convex_pieces.h"

#include <map>

#include "base/disjoint_sets.h"

namespace lancer::openscad {
namespace {

/// The two rings as one, without the edge that goes from `start` to `end` in the first.
Ring joined(Ring first, Ring second, Vec2 start, Vec2 end) {
  std::ranges::rotate(first, std::ranges::find(first, end));
  std::ranges::rotate(second, std::ranges::find(second, start));
  first.insert(first.end(), second.begin() + 1, second.end() - 1);
  return first;
}

}  // namespace

/// Hertel and Mehlhorn (1983): triangulate, then take out each diagonal that no corner needs.
std::vector<Ring> convex_pieces(const Region& region) {
  if (is_convex(region)) return region[0];
  const std::vector<Triangle2> triangles = triangulate(region);
  std::vector<Ring> pieces;
  DisjointSets piece_of_triangle(triangles.size());
  std::map<std::array<double, 4>, uint32_t> triangle_of_edge;
  for (uint32_t t = 0; t < triangles.size(); ++t) {
    pieces.emplace_back(triangles[t].begin(), triangles[t].end());
    for (int k = 0; k < 3; ++k) {
      const Vec2 start = triangles[t][k];
      const Vec2 end = triangles[t][(k + 1) % 3];
      triangle_of_edge[{start.x, start.y, end.x, end.y}] = t;
      const auto across = triangle_of_edge.find({end.x, end.y, start.x, start.y});
      if (across == triangle_of_edge.end()) continue;
      const uint32_t own = piece_of_triangle.find(t);
      const uint32_t other = piece_of_triangle.find(across->second);
      if (own == other) continue;
      Ring both = joined(pieces[own], pieces[other], start, end);
      if (!is_convex(both)) continue;
      pieces[std::min(own, other)] = std::move(both);
      pieces[std::max(own, other)].clear();
      piece_of_triangle.join(own, other);
    }
  }
  std::erase_if(pieces, [](const Ring& piece) { return piece.empty(); });
  return pieces;
}

}  // namespace lancer::openscad

#pragma once

#include <span>

#include "scene/mesh.h"

namespace lancer::scene {

/// Which triangles meet where. Files repeat a vertex for each normal or (u, v) that it has, so
/// vertices are told apart by position alone.
///
/// Corner 3t + k is corner k of triangle t. It also names the edge from there to the next corner.
class MeshTopology {
 public:
  /// Makes positions that differ only by rounding equal, and drops the triangles that collapse.
  explicit MeshTopology(Mesh& mesh);

  static constexpr uint32_t next(uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
  }

  /// The same number for all corners at one position.
  uint32_t point(uint32_t corner) const { return point_of_corner_[corner]; }

  /// Calls `visit` for each edge, with the corners that start it in each of its triangles.
  template <class Visit>
  void for_each_edge(Visit visit) const {
    const std::span<const uint32_t> corners = corners_by_edge_;
    for (size_t first = 0, last = 0; first < corners.size(); first = last) {
      while (last < corners.size() && edge(corners[last]) == edge(corners[first])) ++last;
      visit(corners.subspan(first, last - first));
    }
  }

  Closure closure(const Mesh& mesh) const;

 private:
  std::pair<uint32_t, uint32_t> edge(uint32_t corner) const {
    const uint32_t from = point(corner);
    const uint32_t to = point(next(corner));
    return {std::min(from, to), std::max(from, to)};
  }
  void sort_by_edge(size_t point_count);

  std::vector<uint32_t> point_of_corner_;
  std::vector<uint32_t> corners_by_edge_;
};

/// Twice the area, along the normal.
inline Vec3 area_vector(const Mesh& mesh, size_t triangle) {
  const auto [a, b, c] = mesh.triangles[triangle];
  return cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
}

}  // namespace lancer::scene

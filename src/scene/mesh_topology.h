#pragma once

#include <span>

#include "scene/mesh.h"

namespace lancer::scene {

/// Which triangles meet where. Files repeat a vertex for each normal or (u, v) that it has, so
/// vertices are told apart by position alone: a point is the first vertex at a position.
///
/// Corner 3t + k is corner k of triangle t. It also names the edge from there to the next corner.
class MeshTopology {
 public:
  /// An edge of one triangle, seen from one of its ends.
  struct Spoke {
    uint32_t far_point;
    uint32_t fan_index;  ///< Which of the point's corners is that triangle's.
    bool is_outgoing;
  };

  /// Makes positions that differ only by rounding equal, and drops the triangles that collapse.
  explicit MeshTopology(Mesh& mesh);

  static constexpr uint32_t next(uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
  }
  static constexpr uint32_t previous(uint32_t corner) {
    return corner % 3 == 0 ? corner + 2 : corner - 1;
  }

  /// Points are numbered under this, with gaps.
  uint32_t point_count() const { return static_cast<uint32_t>(first_corner_.size() - 1); }
  uint32_t point(uint32_t corner) const { return point_of_corner_[corner]; }
  std::span<const uint32_t> corners_at(uint32_t point) const {
    return {corners_by_point_.data() + first_corner_[point],
            corners_by_point_.data() + first_corner_[point + 1]};
  }

  /// Calls `visit` for each edge from `from` to a point numbered `lowest` or more, with a spoke for
  /// each of its triangles. `spokes` is room to work in.
  template <class Visit>
  void for_each_edge_at(uint32_t from, uint32_t lowest, std::vector<Spoke>& spokes,
                        Visit visit) const {
    list_spokes(from, lowest, spokes);
    for (size_t first = 0, last = 0; first < spokes.size(); first = last) {
      while (last < spokes.size() && spokes[last].far_point == spokes[first].far_point) ++last;
      visit(std::span<const Spoke>(spokes).subspan(first, last - first));
    }
  }

  /// Calls `visit` for each edge, with the corners that start it in each of its triangles.
  template <class Visit>
  void for_each_edge(Visit visit) const {
    std::vector<Spoke> room;
    std::vector<uint32_t> corners;
    for (uint32_t from = 0; from < point_count(); ++from) {
      for_each_edge_at(from, from, room, [&](std::span<const Spoke> spokes) {
        corners.clear();
        for (const Spoke& spoke : spokes) {
          const uint32_t corner = corners_at(from)[spoke.fan_index];
          corners.push_back(spoke.is_outgoing ? corner : previous(corner));
        }
        visit(std::span<const uint32_t>(corners));
      });
    }
  }

  Closure closure(const Mesh& mesh) const;

 private:
  void sort_corners(size_t point_count);
  void list_spokes(uint32_t from, uint32_t lowest, std::vector<Spoke>& spokes) const;

  std::vector<uint32_t> point_of_corner_;
  std::vector<uint32_t> corners_by_point_, first_corner_;
};

/// Twice the area, along the normal.
inline Vec3 area_vector(const Mesh& mesh, size_t triangle) {
  const auto [a, b, c] = mesh.triangles[triangle];
  return cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
}

}  // namespace lancer::scene

#include "scene/smooth_normals.h"

#include <utility>

#include "base/large_table.h"
#include "base/parallel.h"

namespace lancer::scene {
namespace {

/// Finds the normals of the corners around one point after another.
class FanSmoother {
 public:
  FanSmoother(const Mesh& mesh, const MeshTopology& topology, double crease_angle)
      : mesh_(mesh),
        topology_(topology),
        min_cosine_(crease_angle > 0 ? std::cos(crease_angle) : 2),
        min_squared_half_cosine_((1 + min_cosine_) / 2) {}

  /// One for each of the point's corners, on the side of its own face.
  std::span<const Vec3f> normals_at(uint32_t point) {
    areas_.clear();
    Vec3 sum;
    for (const uint32_t corner : topology_.corners_at(point))
      sum += areas_.emplace_back(area_vector(mesh_, corner / 3));
    // If each face is within half the angle of their mean, no two make a crease.
    const double bound = min_squared_half_cosine_ * length_squared(sum);
    const bool is_smooth = std::ranges::all_of(areas_, [&](Vec3 area) {
      return dot(area, sum) > 0 && square(dot(area, sum)) > bound * length_squared(area);
    });
    normals_.assign(areas_.size(), narrow(normalize_or(sum, {})));
    if (!is_smooth) split_at_creases(point);
    return normals_;
  }

 private:
  static constexpr uint32_t none = ~0U;

  /// A neighbour across a smooth edge. `side` is -1 if it is wound the other way.
  struct Link {
    uint32_t to = none;
    double side = 1;
  };

  void split_at_creases(uint32_t point) {
    links_.assign(areas_.size(), {});
    topology_.for_each_edge_at(point, 0, spokes_, [&](std::span<const MeshTopology::Spoke> edge) {
      if (edge.size() != 2) return;
      const double side = edge[0].is_outgoing == edge[1].is_outgoing ? -1 : 1;
      const Vec3 a = areas_[edge[0].fan_index];
      const Vec3 b = areas_[edge[1].fan_index];
      if (side * dot(a, b) <= min_cosine_ * std::sqrt(length_squared(a) * length_squared(b)))
        return;
      links_[edge[0].fan_index][edge[0].is_outgoing ? 1 : 0] = {edge[1].fan_index, side};
      links_[edge[1].fan_index][edge[1].is_outgoing ? 1 : 0] = {edge[0].fan_index, side};
    });
    sides_.assign(areas_.size(), 0);
    for (uint32_t first = 0; first < areas_.size(); ++first) {
      if (sides_[first] == 0) smooth_fan_from(first);
    }
  }

  void smooth_fan_from(uint32_t first) {
    fan_.assign(1, first);
    sides_[first] = 1;
    Vec3 sum;
    for (size_t reached = 0; reached < fan_.size(); ++reached) {
      const uint32_t at = fan_[reached];
      sum += sides_[at] * areas_[at];
      for (const auto [to, side] : links_[at]) {
        if (to == none || sides_[to] != 0) continue;
        sides_[to] = side * sides_[at];
        fan_.push_back(to);
      }
    }
    const Vec3 normal = normalize_or(sum, {});
    for (const uint32_t at : fan_) normals_[at] = narrow(sides_[at] * normal);
  }

  const Mesh& mesh_;
  const MeshTopology& topology_;
  double min_cosine_, min_squared_half_cosine_;
  std::vector<Vec3> areas_;
  std::vector<Vec3f> normals_;
  std::vector<MeshTopology::Spoke> spokes_;
  std::vector<std::array<Link, 2>> links_;
  std::vector<double> sides_;  ///< 0 until a corner is reached.
  std::vector<uint32_t> fan_;
};

/// The vertices that a block of points needs beside those that it has.
struct Copies {
  struct Vertex {
    uint32_t original;
    Vec3f normal;
    friend bool operator==(const Vertex&, const Vertex&) = default;
  };
  std::vector<Vertex> vertices;
  std::vector<std::pair<uint32_t, uint32_t>> corners;  ///< Each with its place in `vertices`.

  void add(uint32_t corner, const Vertex& vertex) {
    // Looking no further back keeps the tip of a fine cone from taking quadratic time.
    constexpr ptrdiff_t recent = 8;
    const auto found =
        std::find(vertices.end() - std::min(recent, std::ssize(vertices)), vertices.end(), vertex);
    corners.emplace_back(corner, found - vertices.begin());
    if (found == vertices.end()) vertices.push_back(vertex);
  }
};

void append(const std::vector<Copies>& blocks, Mesh& mesh) {
  size_t count = mesh.positions.size();
  for (const Copies& copies : blocks) count += copies.vertices.size();
  for_each_vertex_array(mesh, [&](auto& values) { reserve_mapped(values, count); });
  for (const Copies& copies : blocks) {
    const auto first = static_cast<uint32_t>(mesh.positions.size());
    for (const auto& [corner, place] : copies.corners)
      mesh.triangles[corner / 3][corner % 3] = first + place;
    for (const Copies::Vertex& copy : copies.vertices) {
      for_each_vertex_array(mesh, [&](auto& values) { values.push_back(values[copy.original]); });
      mesh.normals.back() = copy.normal;
    }
  }
}

}  // namespace

void add_smooth_normals(Mesh& mesh, const MeshTopology& topology, double crease_angle) {
  const std::vector<Vec3f> given =
      std::exchange(mesh.normals, large_table<Vec3f>(mesh.positions.size()));
  std::vector<Copies> copies(block_count(topology.point_count()));
  // A vertex is at one point only, so no two threads write its normal.
  for_each_block(topology.point_count(), [&](Block block) {
    FanSmoother smoother(mesh, topology, crease_angle);
    for (uint32_t point = block.begin; point < block.end; ++point) {
      const std::span<const uint32_t> corners = topology.corners_at(point);
      if (corners.empty()) continue;
      const std::span<const Vec3f> normals = smoother.normals_at(point);
      for (size_t i = 0; i < corners.size(); ++i) {
        const uint32_t vertex = mesh.triangles[corners[i] / 3][corners[i] % 3];
        const Vec3f normal =
            !given.empty() && is_usable_normal(given[vertex]) ? given[vertex] : normals[i];
        if (mesh.normals[vertex] == Vec3f{}) mesh.normals[vertex] = normal;
        if (mesh.normals[vertex] != normal) copies[block.number].add(corners[i], {vertex, normal});
      }
    }
  });
  append(copies, mesh);
}

}  // namespace lancer::scene

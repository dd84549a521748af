#include "formats/pbrt/loop_subdivision.h"

#include <unordered_map>

namespace lancer::pbrt {
namespace {

/// Some vertices, of which only the sum matters.
struct Ring {
  Vec3 sum;
  int count = 0;

  void add(Vec3 position) {
    sum += position;
    ++count;
  }
  /// Each of them has this weight, and `center` the rest.
  Vec3 blend(Vec3 center, double weight) const {
    return (1 - count * weight) * center + weight * sum;
  }
};

struct Edge {
  uint32_t from = 0, to = 0;
  Ring opposite;  ///< The third corner of each of its triangles.

  bool is_boundary() const { return opposite.count != 2; }
};

struct Edges {
  std::vector<Edge> all;
  std::vector<std::array<uint32_t, 3>> of_triangle;  ///< From each corner to the next.
};

Edges find_edges(const scene::Mesh& mesh) {
  Edges edges;
  std::unordered_map<uint64_t, uint32_t> by_ends;
  for (const auto& triangle : mesh.triangles) {
    auto& sides = edges.of_triangle.emplace_back();
    for (size_t corner = 0; corner < 3; ++corner) {
      const auto [from, to] = std::minmax(triangle[corner], triangle[(corner + 1) % 3]);
      const auto [entry, is_new] =
          by_ends.try_emplace(uint64_t{from} << 32U | to, static_cast<uint32_t>(edges.all.size()));
      if (is_new) edges.all.push_back({from, to});
      sides[corner] = entry->second;
      edges.all[entry->second].opposite.add(mesh.positions[triangle[(corner + 2) % 3]]);
    }
  }
  return edges;
}

/// Where the vertices are one level on, or in the limit.
std::vector<Vec3> smoothed(const std::vector<Vec3>& positions, const Edges& edges, bool to_limit) {
  std::vector<Ring> neighbours(positions.size());
  std::vector<Ring> along_boundary(positions.size());
  for (const Edge& edge : edges.all) {
    std::vector<Ring>& rings = edge.is_boundary() ? along_boundary : neighbours;
    rings[edge.from].add(positions[edge.to]);
    rings[edge.to].add(positions[edge.from]);
  }
  std::vector<Vec3> result = positions;
  for (size_t i = 0; i < result.size(); ++i) {
    const int valence = neighbours[i].count;
    if (along_boundary[i].count == 2) {
      result[i] = along_boundary[i].blend(result[i], to_limit ? 1.0 / 5 : 1.0 / 8);
    } else if (along_boundary[i].count == 0 && valence > 0) {
      const double beta = valence == 3 ? 3.0 / 16 : 3.0 / (8 * valence);
      result[i] = neighbours[i].blend(result[i], to_limit ? 1 / (valence + 3 / (8 * beta)) : beta);
    }
  }
  return result;
}

scene::Mesh split(const scene::Mesh& mesh) {
  const Edges edges = find_edges(mesh);
  scene::Mesh finer{.positions = smoothed(mesh.positions, edges, false)};
  const auto first_new = static_cast<uint32_t>(finer.positions.size());
  for (const Edge& edge : edges.all) {
    const Vec3 middle = 0.5 * (mesh.positions[edge.from] + mesh.positions[edge.to]);
    finer.positions.push_back(edge.is_boundary() ? middle : edge.opposite.blend(middle, 1.0 / 8));
  }
  for (size_t t = 0; t < mesh.triangles.size(); ++t) {
    const auto [a, b, c] = mesh.triangles[t];
    const uint32_t ab = first_new + edges.of_triangle[t][0];
    const uint32_t bc = first_new + edges.of_triangle[t][1];
    const uint32_t ca = first_new + edges.of_triangle[t][2];
    finer.triangles.insert(finer.triangles.end(),
                           {{a, ab, ca}, {ab, b, bc}, {ca, bc, c}, {ab, bc, ca}});
  }
  return finer;
}

}  // namespace

scene::Mesh loop_subdivided(const scene::Mesh& control, int levels) {
  scene::Mesh mesh{.positions = control.positions, .triangles = control.triangles};
  for (int level = 0; level < levels; ++level) mesh = split(mesh);
  mesh.positions = smoothed(mesh.positions, find_edges(mesh), true);
  return mesh;
}

}  // namespace lancer::pbrt

#include "scene/mesh.h"

#include <utility>

#include "base/large_table.h"
#include "base/parallel.h"
#include "scene/smooth_normals.h"

namespace lancer::scene {
namespace {

/// A twelve-sided prism has edges of exactly 30 degrees; rounding must not smooth half of them.
constexpr double crease_margin = 1e-3;

/// Makes corners share a vertex where theirs are alike, as in files that list each triangle apart.
void share_vertices(Mesh& mesh, const MeshTopology& topology) {
  for_each_index(3 * mesh.triangles.size(), [&](size_t corner) {
    uint32_t& vertex = mesh.triangles[corner / 3][corner % 3];
    const uint32_t first = topology.point(corner);
    if (vertex == first) return;
    bool is_alike = true;
    for_each_vertex_array(
        mesh, [&](const auto& values) { is_alike = is_alike && values[vertex] == values[first]; });
    if (is_alike) vertex = first;
  });
}

}  // namespace

void remove_unused_vertices(Mesh& mesh) {
  std::vector places = large_table<uint32_t>(mesh.positions.size());
  for (const auto& triangle : mesh.triangles) {
    for (const uint32_t vertex : triangle) places[vertex] = 1;
  }
  if (std::ranges::find(places, 0) == places.end()) return;
  for_each_vertex_array(mesh, [&](auto& values) {
    size_t kept = 0;
    for (size_t vertex = 0; vertex < places.size(); ++vertex) {
      if (places[vertex] != 0) values[kept++] = values[vertex];
    }
    values.resize(kept);
    if (kept < places.size() / 2) values.shrink_to_fit();
  });
  uint32_t count = 0;
  for (uint32_t& place : places) count += std::exchange(place, count);
  for_each_index(mesh.triangles.size(), [&](size_t t) {
    for (uint32_t& vertex : mesh.triangles[t]) vertex = places[vertex];
  });
}

Mesh prepare_mesh(Mesh mesh, double crease_angle) {
  {
    const MeshTopology topology(mesh);
    mesh.closure = topology.closure(mesh);
    if (mesh.normals.empty() ? crease_angle <= crease_margin
                             : std::ranges::all_of(mesh.normals, is_usable_normal))
      return mesh;
    share_vertices(mesh, topology);
    add_smooth_normals(mesh, topology, crease_angle - crease_margin);
  }
  remove_unused_vertices(mesh);
  return mesh;
}

}  // namespace lancer::scene

#include "scene/mesh.h"

#include "base/disjoint_sets.h"
#include "scene/mesh_topology.h"

namespace lancer::scene {
namespace {

/// A twelve-sided prism has edges of exactly 30 degrees; rounding must not smooth half of them.
constexpr double crease_margin = 1e-3;

/// Groups the corners that share a normal: those around a point with no crease between them.
DisjointSets smooth_fans(const Mesh& mesh, const MeshTopology& topology, double crease_angle) {
  DisjointSets fans(3 * mesh.triangles.size());
  const double least_cosine = std::cos(crease_angle - crease_margin);
  topology.for_each_edge([&](std::span<const uint32_t> corners) {
    if (corners.size() != 2 || topology.point(corners[0]) == topology.point(corners[1])) return;
    const Vec3 a = area_vector(mesh, corners[0] / 3);
    const Vec3 b = area_vector(mesh, corners[1] / 3);
    if (dot(a, b) <= least_cosine * length(a) * length(b)) return;
    fans.join(corners[0], MeshTopology::next(corners[1]));
    fans.join(corners[1], MeshTopology::next(corners[0]));
  });
  return fans;
}

bool is_usable(Vec3f normal) { return is_finite(widen(normal)) && normal != Vec3f{}; }

/// Calls `visit(from, to)` for each array of vertex data other than normals, where `raw` has it.
template <class Visit>
void for_each_attribute(const Mesh& raw, Mesh& mesh, Visit visit) {
  if (!raw.uvs.empty()) visit(raw.uvs, mesh.uvs);
  if (!raw.colors.empty()) visit(raw.colors, mesh.colors);
  for (size_t set = 0; set < raw.more_uvs.size(); ++set)
    visit(raw.more_uvs[set], mesh.more_uvs[set]);
}

/// Builds the vertices again, one for each fan, (u, v) and colour.
Mesh with_normals(const Mesh& raw, DisjointSets fans) {
  const auto corner_count = static_cast<uint32_t>(3 * raw.triangles.size());
  std::vector<Vec3> fan_area(corner_count);
  for (uint32_t c = 0; c < corner_count; ++c) fan_area[fans.find(c)] += area_vector(raw, c / 3);

  Mesh mesh{.closure = raw.closure};
  mesh.triangles.resize(raw.triangles.size());
  mesh.more_uvs.resize(raw.more_uvs.size());
  constexpr uint32_t none = ~0U;
  std::vector<uint32_t> latest_of_fan(corner_count, none);
  for (uint32_t c = 0; c < corner_count; ++c) {
    const uint32_t source = raw.triangles[c / 3][c % 3];
    const uint32_t fan = fans.find(c);
    const bool given = !raw.normals.empty() && is_usable(raw.normals[source]);
    const Vec3f normal = given ? raw.normals[source] : narrow(normalize_or(fan_area[fan], {}));
    uint32_t& vertex = latest_of_fan[fan];
    bool is_new = vertex == none || mesh.normals[vertex] != normal;
    for_each_attribute(raw, mesh, [&](const auto& from, auto& to) {
      is_new = is_new || to[vertex] != from[source];
    });
    if (is_new) {
      vertex = static_cast<uint32_t>(mesh.positions.size());
      mesh.positions.push_back(raw.positions[source]);
      mesh.normals.push_back(normal);
      for_each_attribute(raw, mesh,
                         [&](const auto& from, auto& to) { to.push_back(from[source]); });
    }
    mesh.triangles[c / 3][c % 3] = vertex;
  }
  return mesh;
}

}  // namespace

Mesh prepare_mesh(Mesh raw, double crease_angle) {
  const MeshTopology topology(raw);
  raw.closure = topology.closure(raw);
  const bool smooth = crease_angle > crease_margin;
  if (raw.normals.empty() ? !smooth : std::ranges::all_of(raw.normals, is_usable)) return raw;
  return with_normals(raw, smooth ? smooth_fans(raw, topology, crease_angle)
                                  : DisjointSets(3 * raw.triangles.size()));
}

}  // namespace lancer::scene

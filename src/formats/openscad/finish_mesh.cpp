#include "formats/openscad/finish_mesh.h"

#include <numeric>

#include "base/disjoint_sets.h"
#include "math/bounds.h"
#include "scene/mesh_topology.h"

namespace lancer::openscad {
namespace {

using scene::Mesh;
using scene::MeshTopology;

/// A face, as one of its corners sees it.
struct Wedge {
  uint32_t corner;
  Vec3 normal;
  /// Area keeps a flat face flat beside the curve that it runs into. The angle makes it no matter
  /// how quads were split.
  double weight;
};

Wedge wedge_at(const Mesh& mesh, uint32_t corner) {
  const auto position = [&](uint32_t c) { return mesh.positions[mesh.triangles[c / 3][c % 3]]; };
  const uint32_t next = MeshTopology::next(corner);
  const Vec3 a = position(next) - position(corner);
  const Vec3 b = position(MeshTopology::next(next)) - position(corner);
  const Vec3 area = cross(a, b);
  return {corner, normalize_or(area, {}), length(area) * std::atan2(length(area), dot(a, b))};
}

/// Only the faces within the crease angle of the corner's own count. Joining faces edge by edge,
/// as `prepare_mesh` does, would give the tip of a cone one normal, along its axis.
Vec3f normal_among(std::span<const Wedge> fan, const Wedge& own, double min_cosine) {
  Vec3 sum;
  for (const Wedge& other : fan) {
    if (dot(own.normal, other.normal) > min_cosine) sum += other.weight * other.normal;
  }
  return narrow(normalize_or(sum, own.normal));
}

Mesh with_smooth_normals(const Mesh& raw, const MeshTopology& topology, double crease_angle) {
  std::vector<uint32_t> corners(3 * raw.triangles.size());
  std::iota(corners.begin(), corners.end(), 0U);
  std::ranges::stable_sort(corners, {}, [&](uint32_t corner) { return topology.point(corner); });

  const double min_cosine = std::cos(crease_angle);
  Mesh mesh{.triangles = raw.triangles};
  std::vector<Wedge> fan;
  for (size_t next = 0; next < corners.size();) {
    const uint32_t point = topology.point(corners[next]);
    fan.clear();
    for (; next < corners.size() && topology.point(corners[next]) == point; ++next)
      fan.push_back(wedge_at(raw, corners[next]));
    const auto first_vertex = std::ssize(mesh.normals);
    for (const Wedge& wedge : fan) {
      const Vec3f normal = normal_among(fan, wedge, min_cosine);
      const auto same = std::find(mesh.normals.begin() + first_vertex, mesh.normals.end(), normal);
      mesh.triangles[wedge.corner / 3][wedge.corner % 3] = same - mesh.normals.begin();
      if (same != mesh.normals.end()) continue;
      mesh.normals.push_back(normal);
      mesh.positions.push_back(raw.positions[point]);
    }
  }
  return mesh;
}

/// From the turn of the normals along each edge, as the kernel finds it for one face. No curve is
/// larger than the mesh, which bounds it where a shallow crease was taken for a curve.
double largest_sag(const Mesh& mesh, double step) {
  Bounds bounds;
  double bend = 0;
  for (const std::array<uint32_t, 3>& triangle : mesh.triangles) {
    for (int k = 0; k < 3; ++k) {
      const uint32_t a = triangle[k];
      const uint32_t b = triangle[(k + 1) % 3];
      bounds = merge(bounds, mesh.positions[a]);
      bend = std::max(bend, std::abs(dot(widen(mesh.normals[a]) - widen(mesh.normals[b]),
                                         mesh.positions[a] - mesh.positions[b])));
    }
  }
  return std::min(bend / 3, (1 - std::cos(step / 2)) * bounds.diagonal());
}

}  // namespace

Mesh finish_mesh(Mesh raw, int sides) {
  if (raw.triangles.empty()) return {};
  if (sides == 0) return scene::prepare_mesh(std::move(raw), 0);
  const MeshTopology topology(raw);
  const double step = 2 * pi / sides;
  // Faces that only share a corner differ by √2 steps, and stretched curves and letters by more.
  Mesh mesh = with_smooth_normals(raw, topology, std::max(1.7 * step, radians(10)));
  mesh.closure = topology.closure(raw);
  mesh.sag = largest_sag(mesh, step);
  return mesh;
}

Mesh smoothed_if_fine(Mesh mesh) {
  // A tube of 24 sides is smooth. A gem, or a roof of few faces, keeps its shallow edges.
  constexpr size_t fewest_triangles = 90;
  constexpr double crease_angle = radians(22);
  if (mesh.triangles.size() < fewest_triangles) return mesh;
  const scene::Closure closure = mesh.closure;
  const MeshTopology topology(mesh);
  mesh = with_smooth_normals(mesh, topology, crease_angle);
  mesh.closure = closure;
  return mesh;
}

Mesh with_holes_closed(Mesh mesh) {
  mesh.normals.clear();
  mesh.sag = 0;
  const MeshTopology topology(mesh);
  std::vector<std::pair<uint32_t, uint32_t>> rim;
  DisjointSets holes(mesh.positions.size());
  topology.for_each_edge([&](std::span<const uint32_t> corners) {
    if (corners.size() % 2 == 0) return;
    rim.emplace_back(topology.point(corners[0]), topology.point(MeshTopology::next(corners[0])));
    holes.join(rim.back().first, rim.back().second);
  });
  for (const auto& [from, to] : rim) mesh.triangles.push_back({to, from, holes.find(from)});
  return scene::prepare_mesh(std::move(mesh), 0);
}

}  // namespace lancer::openscad

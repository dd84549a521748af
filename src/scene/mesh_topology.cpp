#include "scene/mesh_topology.h"

#include <bit>
#include <numeric>

#include "math/bounds.h"
#include "math/random.h"

namespace lancer::scene {
namespace {

Bounds bounds_of(const Mesh& mesh) {
  Bounds bounds;
  for (const Vec3 position : mesh.positions) bounds = merge(bounds, position);
  return bounds;
}

/// For each vertex, the first one in its cell of a very fine grid. The grid joins the seam of a
/// generated sphere, where sin(2π) is not quite 0.
std::vector<uint32_t> first_coincident(const Mesh& mesh) {
  const Bounds bounds = bounds_of(mesh);
  const double cells_per_unit = 0x1p36 / std::max(max_component(bounds.size()), 1e-200);
  const auto cell = [&](uint32_t vertex) {
    // The irrational shift keeps round coordinates away from the walls between cells.
    const Vec3 p = cells_per_unit * (mesh.positions[vertex] - bounds.low) + splat(golden_fraction);
    return std::array{static_cast<int64_t>(p.x), static_cast<int64_t>(p.y),
                      static_cast<int64_t>(p.z)};
  };
  constexpr uint32_t vacant = ~0U;
  std::vector<uint32_t> slots(std::bit_ceil(mesh.positions.size() * 3 / 2 + 1), vacant);
  const size_t mask = slots.size() - 1;
  std::vector<uint32_t> first(mesh.positions.size());
  for (uint32_t vertex = 0; vertex < first.size(); ++vertex) {
    const auto key = cell(vertex);
    size_t slot = hash(hash(key[0], key[1]), key[2]) & mask;
    while (slots[slot] != vacant && cell(slots[slot]) != key) slot = (slot + 1) & mask;
    if (slots[slot] == vacant) slots[slot] = vertex;
    first[vertex] = slots[slot];
  }
  return first;
}

bool is_flat(const Mesh& mesh) {
  Vec3 largest;
  for (size_t t = 0; t < mesh.triangles.size(); ++t) {
    const Vec3 area = area_vector(mesh, t);
    if (length_squared(area) > length_squared(largest)) largest = area;
  }
  const double slack = 1e-5 * length(largest) * bounds_of(mesh).diagonal();
  return std::ranges::all_of(mesh.positions, [&](Vec3 position) {
    return std::abs(dot(position - mesh.positions[0], largest)) <= slack;
  });
}

double signed_volume(const Mesh& mesh) {
  double volume = 0;
  for (size_t t = 0; t < mesh.triangles.size(); ++t) {
    volume += dot(mesh.positions[mesh.triangles[t][0]] - mesh.positions[0], area_vector(mesh, t));
  }
  return volume / 6;
}

}  // namespace

MeshTopology::MeshTopology(Mesh& mesh) {
  const std::vector<uint32_t> first = first_coincident(mesh);
  for (size_t v = 0; v < first.size(); ++v) mesh.positions[v] = mesh.positions[first[v]];
  std::erase_if(mesh.triangles, [&](const std::array<uint32_t, 3>& t) {
    return first[t[0]] == first[t[1]] || first[t[1]] == first[t[2]] || first[t[2]] == first[t[0]];
  });
  point_of_corner_.reserve(3 * mesh.triangles.size());
  for (const auto& triangle : mesh.triangles) {
    for (const uint32_t vertex : triangle) point_of_corner_.push_back(first[vertex]);
  }
  sort_by_edge(first.size());
}

/// A counting sort on each edge's lower end leaves only a few corners to compare at each point.
void MeshTopology::sort_by_edge(size_t point_count) {
  const auto corner_count = static_cast<uint32_t>(point_of_corner_.size());
  std::vector<uint32_t> start(point_count + 1);
  for (uint32_t corner = 0; corner < corner_count; ++corner) ++start[edge(corner).first];
  std::partial_sum(start.begin(), start.end(), start.begin());
  corners_by_edge_.resize(corner_count);
  for (uint32_t corner = 0; corner < corner_count; ++corner) {
    corners_by_edge_[--start[edge(corner).first]] = corner;
  }
  for (size_t p = 0; p < point_count; ++p) {
    std::ranges::sort(corners_by_edge_.begin() + start[p], corners_by_edge_.begin() + start[p + 1],
                      {}, [&](uint32_t corner) { return edge(corner).second; });
  }
}

Closure MeshTopology::closure(const Mesh& mesh) const {
  if (mesh.triangles.empty() || is_flat(mesh)) return Closure::flat;
  bool closed = true;
  bool oriented = true;
  for_each_edge([&](std::span<const uint32_t> corners) {
    const auto rising = std::ranges::count_if(
        corners, [&](uint32_t corner) { return point(corner) < point(next(corner)); });
    closed = closed && corners.size() % 2 == 0;
    oriented = oriented && 2 * rising == std::ssize(corners);
  });
  if (!closed) return Closure::open;
  if (!oriented) return Closure::unoriented;
  return signed_volume(mesh) >= 0 ? Closure::outward : Closure::inward;
}

}  // namespace lancer::scene

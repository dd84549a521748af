#include "scene/mesh_topology.h"

#include <atomic>
#include <bit>
#include <numeric>

#include "base/large_table.h"
#include "base/parallel.h"
#include "math/random.h"
#include "scene/extent.h"

namespace lancer::scene {
namespace {

/// For each vertex, the first one in its cell of a very fine grid. The grid joins the seam of a
/// generated sphere, where sin(2π) is not quite 0.
std::vector<uint32_t> first_coincident(const Mesh& mesh) {
  const Bounds bounds = bounds_of(mesh);
  const double cells_per_unit = 0x1p36 / std::max(max_component(bounds.size()), 1e-200);
  const auto cell = [&](size_t vertex) {
    // The irrational shift keeps round coordinates away from the walls between cells.
    const Vec3 p = cells_per_unit * (mesh.positions[vertex] - bounds.low) + splat(golden_fraction);
    return std::array{static_cast<int64_t>(p.x), static_cast<int64_t>(p.y),
                      static_cast<int64_t>(p.z)};
  };
  // Each entry holds its vertex's hash until it is replaced by the answer.
  std::vector first = large_table<uint32_t>(mesh.positions.size());
  for_each_index(first.size(), [&](size_t vertex) {
    const auto key = cell(vertex);
    first[vertex] = static_cast<uint32_t>(hash(hash(key[0], key[1]), key[2]));
  });

  struct Slot {
    uint32_t hash = 0, vertex = ~0U;
    bool is_vacant() const { return vertex == ~0U; }
  };
  std::vector slots = large_table<Slot>(std::bit_ceil(first.size() * 5 / 4 + 1));
  const size_t mask = slots.size() - 1;
  for (uint32_t vertex = 0; vertex < first.size(); ++vertex) {
    constexpr size_t ahead = 16;
    if (vertex + ahead < first.size()) __builtin_prefetch(&slots[first[vertex + ahead] & mask]);
    const auto holds_another = [&](Slot slot) {
      return !slot.is_vacant() && (slot.hash != first[vertex] || cell(slot.vertex) != cell(vertex));
    };
    size_t at = first[vertex] & mask;
    while (holds_another(slots[at])) at = (at + 1) & mask;
    if (slots[at].is_vacant()) slots[at] = {first[vertex], vertex};
    first[vertex] = slots[at].vertex;
  }
  return first;
}

struct Measures {
  Vec3 largest_area;
  double six_volumes = 0;
};

Measures measure(const Mesh& mesh) {
  std::vector<Measures> of_blocks(block_count(mesh.triangles.size()));
  const auto merge_into = [](Measures& sum, const Measures& more) {
    if (length_squared(more.largest_area) > length_squared(sum.largest_area))
      sum.largest_area = more.largest_area;
    sum.six_volumes += more.six_volumes;
  };
  for_each_block(mesh.triangles.size(), [&](Block block) {
    Measures sum;
    for (size_t t = block.begin; t < block.end; ++t) {
      const Vec3 area = area_vector(mesh, t);
      merge_into(sum, {area, dot(mesh.positions[mesh.triangles[t][0]] - mesh.positions[0], area)});
    }
    of_blocks[block.number] = sum;
  });
  Measures whole;
  for (const Measures& each : of_blocks) merge_into(whole, each);
  return whole;
}

bool is_flat(const Mesh& mesh, Vec3 normal) {
  const double slack = 1e-5 * length(normal) * bounds_of(mesh).diagonal();
  return std::ranges::all_of(mesh.positions, [&](Vec3 position) {
    return std::abs(dot(position - mesh.positions[0], normal)) <= slack;
  });
}

}  // namespace

MeshTopology::MeshTopology(Mesh& mesh) {
  const std::vector<uint32_t> first = first_coincident(mesh);
  for_each_index(first.size(), [&](size_t vertex) {
    if (first[vertex] != vertex) mesh.positions[vertex] = mesh.positions[first[vertex]];
  });
  point_of_corner_ = large_table<uint32_t>(3 * mesh.triangles.size());
  size_t kept = 0;
  for (const std::array<uint32_t, 3> triangle : mesh.triangles) {
    const std::array points{first[triangle[0]], first[triangle[1]], first[triangle[2]]};
    if (points[0] == points[1] || points[1] == points[2] || points[2] == points[0]) continue;
    for (size_t k = 0; k < 3; ++k) point_of_corner_[3 * kept + k] = points[k];
    mesh.triangles[kept++] = triangle;
  }
  mesh.triangles.resize(kept);
  point_of_corner_.resize(3 * kept);
  sort_corners(first.size());
}

/// A counting sort.
void MeshTopology::sort_corners(size_t point_count) {
  first_corner_ = large_table<uint32_t>(point_count + 1);
  for (const uint32_t at : point_of_corner_) ++first_corner_[at];
  std::partial_sum(first_corner_.begin(), first_corner_.end(), first_corner_.begin());
  corners_by_point_ = large_table<uint32_t>(point_of_corner_.size());
  for (auto corner = static_cast<uint32_t>(point_of_corner_.size()); corner-- > 0;)
    corners_by_point_[--first_corner_[point(corner)]] = corner;
}

void MeshTopology::list_spokes(uint32_t from, uint32_t lowest, std::vector<Spoke>& spokes) const {
  spokes.clear();
  const std::span<const uint32_t> corners = corners_at(from);
  for (uint32_t i = 0; i < corners.size(); ++i) {
    if (const uint32_t to = point(next(corners[i])); to >= lowest) spokes.push_back({to, i, true});
    if (const uint32_t to = point(previous(corners[i])); to >= lowest)
      spokes.push_back({to, i, false});
  }
  std::ranges::sort(spokes, {}, &Spoke::far_point);
}

Closure MeshTopology::closure(const Mesh& mesh) const {
  const auto [largest_area, six_volumes] = measure(mesh);
  if (mesh.triangles.empty() || is_flat(mesh, largest_area)) return Closure::flat;
  // Nearly always, the edges that leave a point end where those that arrive begin. Sums of hashes
  // show that without sorting them.
  const auto is_balanced = [&](uint32_t at) {
    uint64_t sum = 0;
    for (const uint32_t corner : corners_at(at))
      sum += mix_bits(point(next(corner))) - mix_bits(point(previous(corner)));
    return sum == 0;
  };
  std::atomic<bool> closed = true, oriented = true;
  for_each_block(point_count(), [&](Block block) {
    std::vector<Spoke> room;
    for (uint32_t at = block.begin; at < block.end && closed; ++at) {
      if (is_balanced(at)) continue;
      oriented = false;
      for_each_edge_at(at, 0, room, [&](std::span<const Spoke> spokes) {
        if (spokes.size() % 2 != 0) closed = false;
      });
    }
  });
  if (!closed) return Closure::open;
  if (!oriented) return Closure::unoriented;
  return six_volumes >= 0 ? Closure::outward : Closure::inward;
}

}  // namespace lancer::scene

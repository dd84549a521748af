#include "formats/mesh/smoothing_groups.h"

#include <unordered_map>

namespace lancer {

void add_normals_of_groups(Faces& faces, std::span<const Faces::Run> groups) {
  Attribute<Vec3f>& normals = faces.normals;
  normals.corners.resize(faces.triangles.size(), no_corners);
  if (std::ranges::find(normals.corners, no_corners) == normals.corners.end()) return;

  const auto first_new = static_cast<uint32_t>(normals.values.size());
  std::vector<Vec3> sums;
  const auto new_sum = [&] {
    sums.emplace_back();
    return static_cast<uint32_t>(sums.size() - 1);
  };
  // Most positions are in one group only, and so need no search.
  struct First {
    uint32_t group = 0, sum = 0;
  };
  std::vector<First> first_at(faces.positions.size());
  std::unordered_map<uint64_t, uint32_t> others;
  const auto sum_at = [&](uint32_t position, uint32_t group) {
    First& first = first_at[position];
    if (first.group == 0) first = {group, new_sum()};
    if (first.group == group) return first.sum;
    const auto [entry, is_new] = others.try_emplace(uint64_t{group} << 32U | position);
    if (is_new) entry->second = new_sum();
    return entry->second;
  };

  uint32_t group = 0;
  for (uint32_t t = 0; t < faces.triangles.size(); ++t) {
    for (; !groups.empty() && groups[0].first_triangle <= t; groups = groups.subspan(1))
      group = groups[0].part;
    if (normals.corners[t] != no_corners) continue;
    const auto [a, b, c] = faces.triangles[t];
    const Vec3 area =
        cross(faces.positions[b] - faces.positions[a], faces.positions[c] - faces.positions[a]);
    const uint32_t flat = group == 0 ? new_sum() : 0;
    for (size_t k = 0; k < 3; ++k) {
      const uint32_t sum = group == 0 ? flat : sum_at(faces.triangles[t][k], group);
      sums[sum] += area;
      normals.corners[t][k] = first_new + sum;
    }
  }
  for (const Vec3 sum : sums) normals.values.push_back(narrow(normalize_or(sum, {})));
}

}  // namespace lancer

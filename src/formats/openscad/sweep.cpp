#include "formats/openscad/sweep.h"

namespace lancer::openscad {
namespace {

void add_wall(scene::Mesh& mesh, const Ring& ring, bool is_hole, const Sweep& sweep) {
  const auto first = static_cast<uint32_t>(mesh.positions.size());
  const auto count = static_cast<uint32_t>(ring.size());
  for (int step = 0; step <= sweep.steps; ++step) {
    for (const Vec2 corner : ring) mesh.positions.push_back(sweep.place(corner, step));
  }
  const std::vector<Vec3>& at = mesh.positions;
  for (int step = 0; step < sweep.steps; ++step) {
    for (uint32_t i = 0; i < count; ++i) {
      const uint32_t start = first + step * count + i;
      const uint32_t end = first + step * count + (i + 1) % count;
      const uint32_t next_start = start + count;
      const uint32_t next_end = end + count;
      if (!sweep.splits_from_start ||
          sweep.splits_from_start(at[next_end] - at[start], at[next_start] - at[end], step,
                                  is_hole)) {
        mesh.triangles.push_back({start, end, next_end});
        mesh.triangles.push_back({start, next_end, next_start});
      } else {
        mesh.triangles.push_back({start, end, next_start});
        mesh.triangles.push_back({end, next_end, next_start});
      }
    }
  }
}

void add_caps(scene::Mesh& mesh, const Region& region, const Sweep& sweep) {
  for (const Triangle2& triangle : triangulate(region)) {
    const auto first = static_cast<uint32_t>(mesh.positions.size());
    for (const int step : {0, sweep.steps}) {
      for (const Vec2 corner : triangle) mesh.positions.push_back(sweep.place(corner, step));
    }
    mesh.triangles.push_back({first, first + 2, first + 1});
    mesh.triangles.push_back({first + 3, first + 4, first + 5});
  }
}

}  // namespace

scene::Mesh sweep_mesh(const Region& region, const Sweep& sweep) {
  scene::Mesh mesh;
  for (const Patch& patch : region) {
    for (size_t i = 0; i < patch.size(); ++i) add_wall(mesh, patch[i], i > 0, sweep);
  }
  if (sweep.has_caps) add_caps(mesh, region, sweep);
  return mesh;
}

}  // namespace lancer::openscad

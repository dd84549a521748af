#include "formats/mesh/tessellation.h"

#include "scene/mesh_topology.h"

namespace lancer {

void add_grid(scene::Mesh& mesh, uint32_t columns, uint32_t rows,
              const std::function<GridVertex(Vec2)>& vertex_at) {
  for (uint32_t y = 0; y <= rows; ++y) {
    for (uint32_t x = 0; x <= columns; ++x) {
      const auto last = static_cast<uint32_t>(mesh.positions.size());
      const GridVertex vertex = vertex_at({1.0 * x / columns, 1.0 * y / rows});
      mesh.positions.push_back(vertex.position);
      if (vertex.normal) mesh.normals.push_back(narrow(normalize_or(*vertex.normal, {})));
      mesh.uvs.push_back(narrow(vertex.uv));
      if (x == 0 || y == 0) continue;
      const uint32_t first = last - columns - 2;
      mesh.triangles.insert(mesh.triangles.end(),
                            {{first, first + 1, last}, {first, last, last - 1}});
    }
  }
}

void face_the_normals(scene::Mesh& mesh) {
  for (size_t t = 0; !mesh.normals.empty() && t < mesh.triangles.size(); ++t) {
    auto& [a, b, c] = mesh.triangles[t];
    const Vec3 normal = widen(mesh.normals[a]) + widen(mesh.normals[b]) + widen(mesh.normals[c]);
    if (dot(area_vector(mesh, t), normal) < 0) std::swap(b, c);
  }
}

}  // namespace lancer

#include "formats/scn/inline_mesh.h"

#include <fmt/format.h>

namespace lancer::scn {

void InlineMesh::add_triangle(Element& triangle) {
  const auto index = [&](std::string_view name) -> uint32_t {
    if (!triangle.required_text(name)) return 0;
    return triangle.integer(name, 0, std::numeric_limits<int>::max()).value_or(0);
  };
  mesh_.triangles.push_back({index("A"), index("B"), index("C")});
  triangle_sources_.push_back(triangle.offset());
}

scene::Mesh InlineMesh::finish(const Source& source, Diagnostics& diagnostics) {
  for (size_t t = 0; t < mesh_.triangles.size(); ++t) {
    const uint32_t highest = std::ranges::max(mesh_.triangles[t]);
    if (highest < mesh_.positions.size()) continue;
    diagnostics.error(source, triangle_sources_[t],
                      fmt::format("there is no vertex {}: this Maillage has {}, numbered from 0",
                                  highest, counted(mesh_.positions.size(), "vertex", "vertices")));
    return {};
  }
  return scene::prepare_mesh(std::move(mesh_), 0);
}

}  // namespace lancer::scn

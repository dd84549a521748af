#include "formats/scn/inline_mesh.h"

#include <fmt/format.h>

namespace lancer::scn {

void InlineMesh::add_vertex(Element& vertex) {
  // Vertices that lack what another has get 0, or white.
  const auto append = [count = mesh_.positions.size()](auto& values, auto value,
                                                       decltype(value) missing = {}) {
    values.resize(count, missing);
    values.push_back(value);
  };
  mesh_.positions.push_back(vertex.vector());
  vertex.child("Normal", [&](Element& child) { append(mesh_.normals, narrow(child.vector())); });
  vertex.child("Tangent", [&](Element& child) {
    append(mesh_.tangents,
           Tangent{narrow(child.vector()), child.flag("mirrored").value_or(false) ? -1.0F : 1.0F});
  });
  vertex.child("Color", [&](Element& child) {
    const auto alpha = static_cast<float>(child.number("alpha", not_negative).value_or(1));
    append(mesh_.colors, Rgba{child.color(not_negative), alpha}, {white, 1});
  });
  size_t set = 0;
  vertex.children("UV", [&](Element& child) {
    if (set == 4) {
      child.error("a Vertex has at most four UV sets");
      return;
    }
    if (set > mesh_.more_uvs.size()) mesh_.more_uvs.emplace_back();
    append(set == 0 ? mesh_.uvs : mesh_.more_uvs[set - 1],
           narrow(Vec2{child.number("u").value_or(0), child.number("v").value_or(0)}));
    ++set;
  });
}

void InlineMesh::add_triangle(Element& triangle) {
  const auto index = [&](std::string_view name) -> uint32_t {
    if (!triangle.required_text(name)) return 0;
    return triangle.integer(name, 0, std::numeric_limits<int>::max()).value_or(0);
  };
  mesh_.triangles.push_back({index("A"), index("B"), index("C")});
  triangle_sources_.push_back(triangle.offset());
}

scene::Mesh InlineMesh::finish(const Source& source, Diagnostics& diagnostics) {
  bool is_sound = true;
  for (size_t t = 0; t < mesh_.triangles.size(); ++t) {
    const uint32_t highest = std::ranges::max(mesh_.triangles[t]);
    if (highest < mesh_.positions.size()) continue;
    diagnostics.error(source, triangle_sources_[t],
                      fmt::format("there is no vertex {}: this Maillage has {}, numbered from 0",
                                  highest, counted(mesh_.positions.size(), "vertex", "vertices")));
    is_sound = false;
  }
  if (!is_sound) return {};
  const auto fill = [&](auto& values, auto... missing) {
    if (!values.empty()) values.resize(mesh_.positions.size(), missing...);
  };
  fill(mesh_.normals);
  fill(mesh_.tangents);
  fill(mesh_.uvs);
  fill(mesh_.colors, Rgba{white, 1});
  for (std::vector<Vec2f>& set : mesh_.more_uvs) fill(set);
  return scene::prepare_mesh(std::move(mesh_), 0);
}

}  // namespace lancer::scn

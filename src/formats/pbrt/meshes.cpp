#include "formats/pbrt/meshes.h"

#include <fmt/format.h>

namespace lancer::pbrt {
namespace {

template <size_t corners>
std::vector<std::array<uint32_t, corners>> read_faces(Parameters& parameters, size_t vertex_count) {
  constexpr std::array<double, 4> in_order{0, 1, 2, 3};
  std::span<const double> indices = parameters.numbers("indices", corners);
  if (indices.empty() && vertex_count == corners) indices = std::span(in_order).first(corners);
  if (indices.empty())
    parameters.tokens().fail(parameters.kind(), "this mesh needs \"integer indices\"");
  std::vector<std::array<uint32_t, corners>> faces(indices.size() / corners);
  for (size_t i = 0; i < indices.size(); ++i) {
    if (indices[i] < 0 || indices[i] >= static_cast<double>(vertex_count) ||
        indices[i] != std::floor(indices[i])) {
      parameters.tokens().fail(parameters.find("indices")->at,
                               fmt::format("there is no vertex {}: 'P' holds {}, numbered from 0",
                                           indices[i], vertex_count));
    }
    faces[i / corners][i % corners] = static_cast<uint32_t>(indices[i]);
  }
  parameters.ignore({"faceIndices"});
  return faces;
}

/// A mesh with no triangles yet.
scene::Mesh read_vertices(Parameters& parameters) {
  const std::span<const double> points = parameters.numbers("P", 3);
  const size_t count = points.size() / 3;
  const auto per_vertex = [&](std::string_view name, size_t group) {
    const std::span<const double> values = parameters.numbers(name, group);
    const bool may_have_more = parameters.is_v3() && name != "N";
    if (values.empty() || values.size() == group * count ||
        (may_have_more && values.size() > group * count))
      return values;
    parameters.tokens().warn(
        parameters.find(name)->at,
        fmt::format("'{}' is left out, as in pbrt, since it is not one value for each vertex",
                    name));
    return std::span<const double>();
  };
  const std::span<const double> normals = per_vertex("N", 3);
  const std::span<const double> uvs = per_vertex(parameters.peek("uv") != nullptr ? "uv" : "st", 2);
  scene::Mesh mesh;
  for (size_t i = 0; i < count; ++i) {
    mesh.positions.push_back({points[3 * i], points[3 * i + 1], points[3 * i + 2]});
    if (!normals.empty())
      mesh.normals.push_back(narrow({normals[3 * i], normals[3 * i + 1], normals[3 * i + 2]}));
    if (!uvs.empty()) mesh.uvs.push_back(narrow(Vec2{uvs[2 * i], uvs[2 * i + 1]}));
  }
  return mesh;
}

/// A patch's corners are at (0, 0), (1, 0), (0, 1) and (1, 1).
using Patch = std::array<uint32_t, 4>;

template <class ValueOf>
auto bilerp(const Patch& patch, Vec2 at, ValueOf value_of) {
  return (1 - at.y) * ((1 - at.x) * value_of(patch[0]) + at.x * value_of(patch[1])) +
         at.y * ((1 - at.x) * value_of(patch[2]) + at.x * value_of(patch[3]));
}

bool is_parallelogram(const scene::Mesh& corners, const Patch& patch) {
  const auto p = [&](size_t i) { return corners.positions[patch[i]]; };
  return length(p(0) + p(3) - p(1) - p(2)) <= 1e-5 * (length(p(3) - p(0)) + length(p(2) - p(1)));
}

}  // namespace

scene::Mesh read_triangle_mesh(Parameters& parameters) {
  scene::Mesh mesh = read_vertices(parameters);
  mesh.triangles = read_faces<3>(parameters, mesh.positions.size());
  return mesh;
}

scene::Mesh read_bilinear_mesh(Parameters& parameters) {
  const scene::Mesh corners = read_vertices(parameters);
  const std::vector<Patch> patches = read_faces<4>(parameters, corners.positions.size());
  uint32_t side = 1;
  if (!std::ranges::all_of(patches, std::bind_front(is_parallelogram, std::cref(corners)))) {
    parameters.tokens().warn(parameters.kind(),
                             "the shape \"bilinearmesh\" is approximated by triangles");
    // The more patches there are, the smaller and flatter each one is.
    side = static_cast<uint32_t>(
        std::clamp(128 / std::sqrt(static_cast<double>(patches.size())), 1.0, 32.0));
  }
  scene::Mesh mesh;
  for (const Patch& patch : patches) {
    const auto point = [&](Vec2 at) {
      return bilerp(patch, at, [&](uint32_t i) { return corners.positions[i]; });
    };
    add_grid(mesh, side, side, [&](Vec2 at) {
      GridVertex vertex{.position = point(at), .uv = at};
      if (!corners.uvs.empty())
        vertex.uv = bilerp(patch, at, [&](uint32_t i) { return widen(corners.uvs[i]); });
      if (!corners.normals.empty()) {
        vertex.normal = bilerp(patch, at, [&](uint32_t i) { return widen(corners.normals[i]); });
      } else if (side > 1) {
        vertex.normal =
            cross(point({1, at.y}) - point({0, at.y}), point({at.x, 1}) - point({at.x, 0}));
      }
      return vertex;
    });
  }
  return mesh;
}

scene::Mesh read_height_field(Parameters& parameters) {
  const double across = std::floor(parameters.size("nu").value_or(0));
  const double along = std::floor(parameters.size("nv").value_or(0));
  const std::span<const double> heights = parameters.numbers("Pz", 1);
  if (across < 2 || along < 2 || across * along != static_cast<double>(heights.size()))
    parameters.reject("Pz", "'nu' times 'nv' heights, at least 2 each way");
  scene::Mesh mesh;
  add_grid(mesh, static_cast<uint32_t>(across) - 1, static_cast<uint32_t>(along) - 1, [&](Vec2 at) {
    return GridVertex{.position = {at.x, at.y, heights[mesh.positions.size()]}, .uv = at};
  });
  return mesh;
}

scene::Mesh with_default_uvs(const scene::Mesh& mesh) {
  scene::Mesh result;
  for (const auto& triangle : mesh.triangles) {
    const auto first = static_cast<uint32_t>(result.positions.size());
    result.triangles.push_back({first, first + 1, first + 2});
    result.uvs.insert(result.uvs.end(), {{0, 0}, {1, 0}, {1, 1}});
    for (const uint32_t vertex : triangle) {
      result.positions.push_back(mesh.positions[vertex]);
      if (!mesh.normals.empty()) result.normals.push_back(mesh.normals[vertex]);
    }
  }
  return result;
}

}  // namespace lancer::pbrt

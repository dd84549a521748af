#include "formats/pbrt/shapes.h"

#include <fmt/format.h>

#include "formats/mesh/read_mesh.h"
#include "scene/mesh_topology.h"

namespace lancer::pbrt {
namespace {

/// In pbrt a face's front is the side that its normals are on, if it has any.
scene::Mesh oriented(scene::Mesh mesh, bool reversed, double crease_angle) {
  for (size_t t = 0; t < mesh.triangles.size(); ++t) {
    auto& [a, b, c] = mesh.triangles[t];
    const bool disagrees =
        !mesh.normals.empty() &&
        dot(area_vector(mesh, t),
            widen(mesh.normals[a]) + widen(mesh.normals[b]) + widen(mesh.normals[c])) < 0;
    if (disagrees != reversed) std::swap(b, c);
  }
  return prepare_mesh(std::move(mesh), crease_angle);
}

std::vector<std::array<uint32_t, 3>> read_faces(Parameters& parameters, size_t vertex_count) {
  const size_t corners = parameters.kind().text == "bilinearmesh" ? 4 : 3;
  constexpr std::array<double, 4> in_order{0, 1, 2, 3};
  std::span<const double> indices = parameters.numbers("indices", corners);
  if (indices.empty() && vertex_count == corners) indices = std::span(in_order).first(corners);
  if (indices.empty())
    parameters.tokens().fail(parameters.kind(), "this mesh needs \"integer indices\"");
  const auto vertex = [&](size_t i) {
    if (indices[i] < 0 || indices[i] >= static_cast<double>(vertex_count) ||
        indices[i] != std::floor(indices[i])) {
      parameters.tokens().fail(parameters.find("indices")->at,
                               fmt::format("there is no vertex {}: 'P' holds {}, numbered from 0",
                                           indices[i], vertex_count));
    }
    return static_cast<uint32_t>(indices[i]);
  };
  std::vector<std::array<uint32_t, 3>> triangles;
  for (size_t i = 0; i < indices.size(); i += corners) {
    triangles.push_back({vertex(i), vertex(i + 1), vertex(i + 2)});
    if (corners == 4) triangles.push_back({vertex(i + 1), vertex(i + 3), vertex(i + 2)});
  }
  return triangles;
}

/// pbrt's cylinder has no caps, so it becomes a fine mesh.
scene::Mesh open_tube(double radius, double bottom, double top) {
  constexpr uint32_t sides = 128;
  scene::Mesh mesh;
  for (uint32_t i = 0; i <= sides; ++i) {
    const Vec3 outward{std::cos(2 * pi * i / sides), std::sin(2 * pi * i / sides), 0};
    for (const float v : {0.0F, 1.0F}) {
      mesh.positions.push_back(radius * outward + Vec3{0, 0, v == 0 ? bottom : top});
      mesh.normals.push_back(narrow(outward));
      mesh.uvs.push_back({static_cast<float>(i) / sides, v});
    }
    if (i > 0)
      mesh.triangles.insert(mesh.triangles.end(),
                            {{2 * i - 2, 2 * i, 2 * i + 1}, {2 * i - 2, 2 * i + 1, 2 * i - 1}});
  }
  return mesh;
}

}  // namespace

std::optional<scene::Object> Shapes::read(Parameters& parameters, bool reversed) {
  const Token& kind = parameters.kind();
  const auto radius = [&] { return parameters.size("radius").value_or(1); };
  const auto approximate = [&](std::string_view by) {
    parameters.tokens().warn(kind,
                             fmt::format("the shape \"{}\" is approximated by {}", kind.text, by));
  };
  if (kind.text == "sphere") {
    // Swapping x and y makes our u go round as pbrt's does.
    return scene::Object{scene::Sphere{radius()}, {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}, {}}};
  }
  if (kind.text == "disk") {
    return scene::Object{scene::Disk{radius(), parameters.size("innerradius").value_or(0)},
                         translation({0, 0, parameters.number("height").value_or(0)})};
  }
  if (kind.text == "cylinder") {
    approximate("128 faces");
    return scene::Object{
        description_.meshes.add(oriented(open_tube(radius(), parameters.number("zmin").value_or(-1),
                                                   parameters.number("zmax").value_or(1)),
                                         reversed, 0))};
  }
  if (kind.text == "plymesh") return scene::Object{ply_mesh(parameters, reversed)};
  if (kind.text == "loopsubdiv") approximate("its control mesh, shaded smoothly");
  if (kind.text == "bilinearmesh") approximate("two triangles for each patch");
  if (kind.text == "trianglemesh" || kind.text == "loopsubdiv" || kind.text == "bilinearmesh")
    return scene::Object{inline_mesh(parameters, reversed)};
  parameters.tokens().warn(kind, fmt::format("the shape \"{}\" is left out", kind.text));
  return std::nullopt;
}

Id<scene::Mesh> Shapes::inline_mesh(Parameters& parameters, bool reversed) {
  const std::span<const double> points = parameters.numbers("P", 3);
  const size_t count = points.size() / 3;
  const auto per_vertex = [&](std::string_view name, size_t group) {
    const std::span<const double> values = parameters.numbers(name, group);
    if (!values.empty() && values.size() < group * count) {
      parameters.tokens().fail(
          parameters.find(name)->at,
          fmt::format("'{}' needs a value for each of the {} vertices", name, count));
    }
    return values;
  };
  const std::span<const double> normals = per_vertex("N", 3);
  const std::span<const double> uvs = per_vertex(parameters.find("st") != nullptr ? "st" : "uv", 2);
  scene::Mesh mesh{.triangles = read_faces(parameters, count)};
  for (size_t i = 0; i < count; ++i) {
    mesh.positions.push_back({points[3 * i], points[3 * i + 1], points[3 * i + 2]});
    if (!normals.empty())
      mesh.normals.push_back(narrow({normals[3 * i], normals[3 * i + 1], normals[3 * i + 2]}));
    if (!uvs.empty())
      mesh.uvs.push_back({static_cast<float>(uvs[2 * i]), static_cast<float>(uvs[2 * i + 1])});
  }
  parameters.ignore({"levels", "nlevels", "faceIndices"});
  return description_.meshes.add(
      oriented(std::move(mesh), reversed, parameters.kind().text == "loopsubdiv" ? pi : 0));
}

Id<scene::Mesh> Shapes::ply_mesh(Parameters& parameters, bool reversed) {
  const Tokens& tokens = parameters.tokens();
  const auto name = parameters.text("filename");
  if (!name) tokens.fail(parameters.kind(), "a plymesh needs a \"string filename\"");
  const std::filesystem::path path = tokens.find_file(*name);
  if (const auto known = ply_meshes_.find({path, reversed}); known != ply_meshes_.end())
    return known->second;
  try {
    scene::Mesh mesh = read_raw_mesh(path);
    for (Vec2f& uv : mesh.uvs)
      uv.y = 1 - uv.y;  // Here it is the texture map that is turned upright.
    return ply_meshes_[{path, reversed}] =
               description_.meshes.add(oriented(std::move(mesh), reversed, 0));
  } catch (const Error& failure) {
    tokens.fail(*name, failure.what());
  }
}

}  // namespace lancer::pbrt

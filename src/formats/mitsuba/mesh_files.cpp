#include "formats/mitsuba/mesh_files.h"

#include <fmt/format.h>

#include "base/files.h"
#include "formats/mesh/read_mesh.h"
#include "formats/mesh/tessellation.h"
#include "formats/mitsuba/serialized.h"
#include "scene/mesh_topology.h"

namespace lancer::mitsuba {
namespace {

/// Each face counts by its angle at the vertex (Thürmer and Wüthrich, 1998). Vertices that the
/// file keeps apart are not joined, so an edge between them stays sharp.
void add_angle_weighted_normals(scene::Mesh& mesh) {
  std::vector<Vec3> sums(mesh.positions.size());
  for (size_t t = 0; t < mesh.triangles.size(); ++t) {
    const Vec3 normal = scene::area_vector(mesh, t);
    const double twice_area = length(normal);
    const auto& corners = mesh.triangles[t];
    for (size_t k = 0; twice_area > 0 && k < 3; ++k) {
      const auto edge = [&](size_t step) {
        return mesh.positions[corners[(k + step) % 3]] - mesh.positions[corners[k]];
      };
      sums[corners[k]] += std::atan2(twice_area, dot(edge(1), edge(2))) / twice_area * normal;
    }
  }
  for (const Vec3 sum : sums) mesh.normals.push_back(narrow(normalize_or(sum, {})));
}

void flip_v(scene::Mesh& mesh) {
  for (Vec2f& uv : mesh.uvs) uv.y = 1 - uv.y;
}

}  // namespace

std::optional<Shape> MeshFiles::read(const Plugin& shape) {
  const std::string_view type = shape.type();
  if (type != "obj" && type != "ply" && type != "serialized") return std::nullopt;
  const Element& name = shape.filename();
  const Request request{.type = type,
                        .path = name.file("value"),
                        .index = type == "serialized" ? shape.integer("shape_index", 0) : 0,
                        .flips_v = shape.flag("flip_tex_coords", type == "obj"),
                        .has_face_normals = shape.flag("face_normals", false),
                        .crease_degrees = shape.number("max_smooth_angle", -1)};
  if (request.index < 0) shape.reject("shape_index", "0 or more");
  shape.ignore({"collapse"});
  Loaded& loaded = loaded_[request];
  try {
    if (!loaded.mesh) loaded = load(request);
  } catch (const Error& failure) {
    name.fail(failure.what());
  }
  // Mitsuba finds normals after the transform, so a mirror turns those over that are not given.
  const Affine frame = shape.to_world();
  return Shape{{loaded.mesh, frame}, !loaded.has_own_normals && determinant(frame) < 0};
}

MeshFiles::Loaded MeshFiles::load(const Request& request) {
  scene::Mesh mesh = read_stored(request);
  const bool is_creased = request.crease_degrees >= 0 && !request.has_face_normals;
  if (request.has_face_normals || is_creased) mesh.normals.clear();
  const bool has_own_normals = !mesh.normals.empty();
  face_the_normals(mesh);
  if (!has_own_normals && !request.has_face_normals && !is_creased)
    add_angle_weighted_normals(mesh);
  const double crease_angle = is_creased ? radians(std::min(180.0, request.crease_degrees)) : 0;
  return {description_.meshes.add(prepare_mesh(std::move(mesh), crease_angle)), has_own_normals};
}

scene::Mesh MeshFiles::read_stored(const Request& request) {
  if (request.type != "serialized") {
    // Our readers have already turned v over, and taken colours for sRGB.
    scene::Mesh mesh = read_raw_mesh(request.path);
    if (!request.flips_v) flip_v(mesh);
    for (Rgba& color : mesh.colors) color.rgb = srgb_from_linear(color.rgb);
    return mesh;
  }
  if (last_path_ != request.path) last_bytes_ = read_file(request.path, limits::scene_file_bytes);
  last_path_ = request.path;
  try {
    scene::Mesh mesh = read_serialized(last_bytes_, request.index);
    if (request.flips_v) flip_v(mesh);
    return mesh;
  } catch (const Error& cause) {
    throw Error(fmt::format("cannot read the mesh {}: {}", request.path.string(), cause.what()));
  }
}

}  // namespace lancer::mitsuba

#include "formats/pbrt/shapes.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "base/memory.h"
#include "formats/mesh/read_mesh.h"
#include "formats/pbrt/loop_subdivision.h"
#include "formats/pbrt/meshes.h"
#include "formats/pbrt/quadrics.h"
#include "scene/mesh_topology.h"

namespace lancer::pbrt {
namespace {

/// A short statement can ask for a great many triangles.
void require_room(double triangle_count, std::string_view what) {
  constexpr double bytes_a_triangle = 100, worth_asking = 1e6;
  if (triangle_count > worth_asking) require_memory(bytes_a_triangle * triangle_count, what);
}

scene::Mesh read_subdivision_surface(Parameters& parameters) {
  const scene::Mesh control = read_triangle_mesh(parameters);
  const double levels =
      std::floor(parameters.size("levels").value_or(parameters.size("nlevels").value_or(3)));
  parameters.ignore({"scheme"});
  const double count = static_cast<double>(control.triangles.size()) * std::pow(4, levels);
  if (count > limits::mesh_triangles) {
    parameters.reject(
        "levels", fmt::format("few enough to make at most {} triangles", limits::mesh_triangles));
  }
  require_room(count, "this subdivision surface");
  return loop_subdivided(control, static_cast<int>(levels));
}

}  // namespace

std::optional<Shape> Shapes::read(Parameters& parameters, bool is_textured) {
  if (std::optional<Quadric> quadric = read_quadric(parameters)) {
    auto* mesh = std::get_if<scene::Mesh>(&*quadric);
    if (mesh == nullptr)
      return Shape{.object = std::get<scene::Object>(*quadric), .is_quadric = true};
    quadric_triangles_ += static_cast<double>(mesh->triangles.size());
    require_room(quadric_triangles_, "making triangles of this scene's quadrics");
    return Shape{.object = {add(std::move(*mesh), is_textured)}, .is_quadric = true};
  }
  const Token& kind = parameters.kind();
  Id<scene::Mesh> mesh;
  if (kind.text == "trianglemesh") {
    mesh = add(read_triangle_mesh(parameters), is_textured);
  } else if (kind.text == "plymesh") {
    mesh = ply_mesh(parameters, is_textured);
  } else if (kind.text == "loopsubdiv") {
    mesh = add(read_subdivision_surface(parameters), is_textured, pi);
  } else if (kind.text == "heightfield") {
    mesh = add(read_height_field(parameters), is_textured);
  } else if (kind.text == "bilinearmesh") {
    return Shape{.object = {add(read_bilinear_mesh(parameters), is_textured)},
                 .face_count = std::max<size_t>(1, parameters.numbers("indices", 4).size() / 4)};
  } else {
    parameters.tokens().warn(kind, fmt::format("the shape \"{}\" is left out", kind.text));
    return std::nullopt;
  }
  return Shape{.object = {mesh}, .face_count = description_.meshes[mesh].triangles.size()};
}

double Shapes::area(const Shape& shape, const Affine& world_from_shape) const {
  const scene::Content& content = shape.object.content;
  if (const auto* sphere = std::get_if<scene::Sphere>(&content))
    return 4 * pi * square(sphere->radius);
  if (const auto* disk = std::get_if<scene::Disk>(&content))
    return pi * (square(disk->radius) - square(disk->inner_radius));
  const scene::Mesh& mesh = description_.meshes[std::get<Id<scene::Mesh>>(content)];
  const Affine frame = shape.is_quadric ? Affine{} : world_from_shape;
  const Affine shape_from_world = inverse(frame);
  double sum = 0;
  for (size_t t = 0; t < mesh.triangles.size(); ++t)
    sum += length(shape_from_world.transposed(area_vector(mesh, t)));
  return std::abs(determinant(frame)) * sum / 2;
}

Id<scene::Mesh> Shapes::add(scene::Mesh mesh, bool is_textured, double crease_angle) {
  if (is_textured && mesh.uvs.empty()) mesh = with_default_uvs(mesh);
  face_the_normals(mesh);
  return description_.meshes.add(prepare_mesh(std::move(mesh), crease_angle));
}

Id<scene::Mesh> Shapes::ply_mesh(Parameters& parameters, bool is_textured) {
  const Tokens& tokens = parameters.tokens();
  const auto name = parameters.text("filename");
  if (!name) tokens.fail(parameters.kind(), "a plymesh needs a \"string filename\"");
  const std::filesystem::path path = tokens.find_file(*name);
  if (const auto known = ply_meshes_.find({path, is_textured}); known != ply_meshes_.end())
    return known->second;
  try {
    scene::Mesh mesh = read_raw_mesh(path);
    for (Vec2f& uv : mesh.uvs)
      uv.y = 1 - uv.y;  // Here it is the texture map that is turned upright.
    const bool has_uvs = !mesh.uvs.empty();
    const Id<scene::Mesh> id = add(std::move(mesh), is_textured);
    if (has_uvs) ply_meshes_[{path, !is_textured}] = id;
    return ply_meshes_[{path, is_textured}] = id;
  } catch (const Error& failure) {
    tokens.fail(*name, failure.what());
  }
}

}  // namespace lancer::pbrt

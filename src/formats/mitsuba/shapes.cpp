#include "formats/mitsuba/shapes.h"

#include "base/memory.h"
#include "formats/mesh/tessellation.h"

namespace lancer::mitsuba {
namespace {

constexpr uint32_t circle_sides = 128, disk_rings = 16;

/// Two triangles around `centre`, which reach `half_u` and `half_v` to each side.
void add_square(scene::Mesh& mesh, Vec3 centre, Vec3 half_u, Vec3 half_v) {
  add_grid(mesh, 1, 1, [&](Vec2 uv) {
    return GridVertex{.position = centre + (2 * uv.x - 1) * half_u + (2 * uv.y - 1) * half_v,
                      .uv = uv};
  });
}

scene::Mesh cube() {
  constexpr Vec3 x{1, 0, 0};
  constexpr Vec3 y{0, 1, 0};
  constexpr Vec3 z{0, 0, 1};
  scene::Mesh mesh;
  for (const auto& [normal, u] : {std::pair{-y, z}, {y, -x}, {x, y}, {z, y}, {-x, y}, {-z, -y}})
    add_square(mesh, normal, u, cross(u, normal));
  // Its (u, v) are left-handed, so the grids face inwards.
  for (auto& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
  return mesh;
}

Vec3 around_z(double turns) { return {std::cos(2 * pi * turns), std::sin(2 * pi * turns), 0}; }

/// Its u is the radius and its v the angle, which our exact disk does not have.
scene::Mesh textured_disk() {
  scene::Mesh mesh;
  add_grid(mesh, disk_rings, circle_sides,
           [](Vec2 uv) { return GridVertex{.position = uv.x * around_z(uv.y), .uv = uv}; });
  return mesh;
}

/// It is open at both ends, which our exact cylinder is not.
scene::Mesh cylinder(const Plugin& shape) {
  const Vec3 start = shape.vector("p0", {});
  const Vec3 axis = shape.vector("p1", {0, 0, 1}) - start;
  if (length(axis) == 0) shape.reject("p1", "another point than 'p0'");
  const double radius = shape.size("radius", 1);
  const Basis frame = basis_around(normalize(axis));
  scene::Mesh mesh;
  add_grid(mesh, circle_sides, 1, [&](Vec2 uv) {
    const Vec3 outward = frame.to_world(around_z(uv.x));
    return GridVertex{start + uv.y * axis + radius * outward, outward, uv};
  });
  return mesh;
}

Shape sphere(const Plugin& shape) {
  // This turn makes our u go round as Mitsuba's does, and our v run down from +Z.
  const Affine frame{{0, 1, 0}, {1, 0, 0}, {0, 0, -1}, shape.vector("center", {})};
  const Affine to_world = shape.to_world();
  // A mirror turns a sphere inside out, though none of the other shapes here.
  return {{scene::Sphere{shape.size("radius", 1)}, to_world * frame}, determinant(to_world) < 0};
}

}  // namespace

std::optional<Shape> read_analytic_shape(const Plugin& shape, bool is_textured,
                                         scene::Description& description) {
  const std::string_view type = shape.type();
  if (type == "sphere") return sphere(shape);
  if (type == "disk" && !is_textured) return Shape{{scene::Disk{}, shape.to_world()}};
  scene::Mesh mesh;
  if (type == "rectangle") {
    add_square(mesh, {}, {1, 0, 0}, {0, 1, 0});
  } else if (type == "cube") {
    mesh = cube();
  } else if (type == "disk" || type == "cylinder") {
    shape.approximate("triangles");
    // A short element makes many triangles.
    constexpr double bytes_a_mesh = 100.0 * circle_sides * disk_rings;
    if (description.meshes.size() % 1024 == 1023)
      require_memory(bytes_a_mesh * description.meshes.size(), "making triangles of these shapes");
    mesh = type == "disk" ? textured_disk() : cylinder(shape);
  } else {
    return std::nullopt;
  }
  return Shape{{description.meshes.add(prepare_mesh(std::move(mesh), 0)), shape.to_world()}};
}

}  // namespace lancer::mitsuba

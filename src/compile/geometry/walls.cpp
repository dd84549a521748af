#include "compile/geometry/walls.h"

#include <algorithm>

#include "kernel/geometry/ray_offset.h"

namespace lancer::compile {
namespace {

/// A wall is at most a box, and testing more than a room of them costs more than it saves.
constexpr size_t simple_mesh = 12, max_wall_triangles = 24;

/// Turns `first` so that `second` is what completes it to a parallelogram, if there is a way.
/// The corners must be exact: a wall may be no larger or smaller than its triangles.
bool pair_up(kernel::Triangle& first, const kernel::Triangle& second) {
  const std::array others{second.a, second.b, second.c};
  for (int turn = 0; turn < 3; ++turn) {
    first = {first.b, first.c, first.a};
    if (std::ranges::is_permutation(std::array{first.b, first.c, first.b + first.c - first.a},
                                    others)) {
      return dot(first.area_vector(), second.area_vector()) > 0;
    }
  }
  return false;
}

}  // namespace

std::vector<bool> choose_walls(std::span<const MeshExtent> meshes, const Bounds& all) {
  std::vector<size_t> simple;
  for (size_t i = 0; i < meshes.size(); ++i) {
    if (meshes[i].triangles <= simple_mesh) simple.push_back(i);
  }
  const Vec3 size = max(all.size(), splat(1e-3 * all.diagonal()));
  const auto outwardness = [&](size_t i) {
    return max_magnitude((meshes[i].bounds.center() - all.center()) *
                         Vec3{1 / size.x, 1 / size.y, 1 / size.z}) +
           meshes[i].bounds.diagonal() / all.diagonal();
  };
  std::ranges::stable_sort(simple, std::greater{}, outwardness);

  std::vector<bool> is_wall(meshes.size());
  size_t triangles = 0;
  for (const size_t i : simple) {
    is_wall[i] = triangles + meshes[i].triangles <= max_wall_triangles;
    if (is_wall[i]) triangles += meshes[i].triangles;
  }
  Bounds rest;
  for (size_t i = 0; i < meshes.size(); ++i) {
    if (!is_wall[i]) rest = merge(rest, meshes[i].bounds);
  }
  if (rest.is_empty()) return is_wall;
  // Taking a mesh out of the hierarchy only helps if rays can then miss the hierarchy.
  const bool spares_rays = rest.half_area() < 0.6 * all.half_area();
  for (const size_t i : simple) {
    is_wall[i] = is_wall[i] && spares_rays && !contains(rest, meshes[i].bounds);
  }
  return is_wall;
}

std::vector<kernel::Wall> walls_of(const Geometry& geometry, const Layer& layer) {
  const kernel::MeshArrays meshes = geometry.view().meshes;
  std::vector<kernel::Wall> walls;
  for (uint32_t i = 0; i < layer.wall_triangle_count; ++i) {
    const uint32_t index = layer.first_baked_triangle + i;
    const uint32_t primitive = layer.primitive_of_baked_triangle[i];
    kernel::Triangle triangle = meshes.triangle(index);
    const bool is_pair = i + 1 < layer.wall_triangle_count &&
                         layer.primitive_of_baked_triangle[i + 1] == primitive &&
                         pair_up(triangle, meshes.triangle(index + 1));
    const Vec3 area = triangle.area_vector();
    if (length_squared(area) == 0) continue;
    const Vec3 dual = area / length_squared(area);
    const Vec3 normal = normalize(
        meshes.meshes[geometry.primitives[primitive].shape.index].is_flipped ? -area : area);
    const uint32_t last = is_pair ? index + 1 : index;
    walls.push_back({.corner = geometry.mesh_origin + triangle.a,
                     .normal = normal,
                     .along_first = cross(triangle.c - triangle.a, dual),
                     .along_second = cross(dual, triangle.b - triangle.a),
                     .extent = is_pair ? 2.0 : 1.0,
                     .ray_offset = std::max(
                         triangle_ray_offset(triangle, normal, kernel::float_error),
                         triangle_ray_offset(meshes.triangle(last), normal, kernel::float_error)),
                     .primitive = primitive,
                     .triangles = {index, last}});
    if (is_pair) ++i;
  }
  std::ranges::stable_sort(walls, {}, [&](const kernel::Wall& wall) {
    return geometry.primitives[wall.primitive].rank;
  });
  return walls;
}

}  // namespace lancer::compile

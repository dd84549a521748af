#include "preview/planar_shadows.h"

#include "compile/geometry/shapes.h"

namespace lancer::viewer {
namespace {

/// Each costs a pass over the whole scene for each light.
constexpr size_t max_planes = 6;
constexpr uint32_t max_triangles_in_plane = 512;

std::optional<HalfSpace> plane_of(const compile::Geometry& geometry, const kernel::Shape& shape) {
  using kernel::ShapeKind;
  const Affine world_from_local = inverse(shape.local_from_outer);
  if (shape.kind == ShapeKind::rectangle || shape.kind == ShapeKind::disk ||
      shape.kind == ShapeKind::half_space) {
    return compile::below_plane(world_from_local);
  }
  if (shape.kind != ShapeKind::mesh) return std::nullopt;
  const kernel::Mesh& mesh = geometry.meshes[shape.index];
  if (mesh.triangle_count > max_triangles_in_plane) return std::nullopt;
  const kernel::MeshArrays arrays = geometry.view().meshes;
  const kernel::Triangle first = arrays.triangle(mesh.first_triangle);
  const Vec3 normal = normalize_or(first.area_vector(), {});
  if (normal == Vec3{}) return std::nullopt;
  for (uint32_t i = 1; i < mesh.triangle_count; ++i) {
    const auto [a, b, c] = arrays.triangle(mesh.first_triangle + i);
    for (const Vec3 offset : {a - first.a, b - first.a, c - first.a}) {
      if (std::abs(dot(offset, normal)) > 1e-4 * length(offset)) return std::nullopt;
    }
  }
  return compile::below_plane(world_from_local *
                              Affine{first.b - first.a, first.c - first.a, normal, first.a});
}

QVector4D homogeneous(Vec3 v, double w) {
  const Vec3f narrowed = narrow(v);
  return {narrowed.x, narrowed.y, narrowed.z, static_cast<float>(w)};
}

}  // namespace

std::vector<ShadowPlane> shadow_planes(const compile::Geometry& geometry) {
  std::vector<ShadowPlane> planes;
  for (uint32_t primitive = 0; primitive < geometry.primitives.size(); ++primitive) {
    if (std::ranges::binary_search(geometry.volumes, primitive)) continue;
    if (const auto plane = plane_of(geometry, geometry.primitives[primitive].shape))
      planes.push_back({primitive, *plane});
  }
  std::ranges::stable_sort(planes, std::greater{}, [&](const ShadowPlane& each) {
    return geometry.primitive_bounds[each.primitive].diagonal();
  });
  planes.resize(std::min(planes.size(), max_planes));
  return planes;
}

ShadowProjection shadow_projection(const HalfSpace& plane, const kernel::Light& light, Vec3 eye) {
  const QVector4D source = light.is_directional ? homogeneous(-light.direction, 0)
                                                : homogeneous(light.position - eye, 1);
  QVector4D height = homogeneous(plane.normal, plane.height(eye));
  if (QVector4D::dotProduct(height, source) < 0) height = -height;
  const float lift = QVector4D::dotProduct(height, source);
  QMatrix4x4 matrix;
  matrix *= lift;
  for (int row = 0; row < 4; ++row) matrix.setRow(row, matrix.row(row) - source[row] * height);
  return {matrix, height, light.is_directional ? 1e30F : lift};
}

}  // namespace lancer::viewer

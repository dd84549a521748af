#pragma once

#include <array>
#include <span>

#include "kernel/geometry/shapes/shape.h"
#include "math/color.h"

namespace lancer::kernel {

inline constexpr uint32_t max_uv_sets = 4;

/// Where one mesh lies in the arrays that all share.
struct Mesh {
  uint32_t first_triangle = 0, triangle_count = 0;
  uint32_t first_position = 0, position_count = 0;
  uint32_t first_normal = none, first_uv = none, first_color = none, first_tangent = none;
  uint32_t uv_sets = 0;  ///< They follow one another.
  /// For an operand of a boolean: the tree over its triangles.
  uint32_t tree = none;
  double baked_scale = 1;  ///< How much its lengths grew when it was moved into the world.
  /// The front is the side from which the corners go clockwise.
  bool is_flipped = false;
  bool is_oriented = true;
  bool is_instanced = false;

  /// From a position's index to that of its (u, v). A set that the mesh lacks is its last one.
  constexpr uint32_t uv_shift(uint32_t set) const {
    return first_uv + min(set, uv_sets - 1) * position_count - first_position;
  }
};

template <class Real>
struct BasicTriangle {
  Vector3<Real> a, b, c;

  /// Twice the area, along the normal.
  constexpr Vector3<Real> area_vector() const { return cross(b - a, c - a); }

  /// The barycentric coordinates of a point of the triangle's plane.
  constexpr Vector3<Real> weights(Vector3<Real> p) const {
    const Vector3<Real> area = area_vector();
    const Real scale = 1 / length_squared(area);
    const Real of_b = scale * dot(cross(p - a, c - a), area);
    const Real of_c = scale * dot(cross(b - a, p - a), area);
    return {1 - of_b - of_c, of_b, of_c};
  }
};

using Triangle = BasicTriangle<double>;

struct MeshArrays {
  std::span<const Mesh> meshes;
  std::span<const std::array<uint32_t, 3>> triangles;  ///< Indices into `positions`.
  std::span<const Vec3f> positions, normals;
  std::span<const Vec2f> uvs;
  std::span<const Rgba> colors;
  std::span<const Tangent> tangents;

  Triangle triangle(uint32_t index) const {
    const auto [a, b, c] = triangles[index];
    return {widen(positions[a]), widen(positions[b]), widen(positions[c])};
  }

  std::array<Vec3, 3> corner_normals(const Mesh& mesh, uint32_t index) const {
    return at_corners(normals, mesh.first_normal - mesh.first_position, index);
  }

  std::array<Vec2, 3> corner_uvs(const Mesh& mesh, uint32_t index) const {
    if (mesh.uv_sets == 0) return {{{0, 0}, {1, 0}, {0, 1}}};
    return at_corners(uvs, mesh.uv_shift(0), index);
  }

 private:
  template <class T>
  auto at_corners(std::span<const T> values, uint32_t shift, uint32_t index) const
      -> std::array<decltype(widen(T{})), 3> {
    const auto [a, b, c] = triangles[index];
    return {widen(values[a + shift]), widen(values[b + shift]), widen(values[c + shift])};
  }
};

template <class Real>
inline BasicParameterization<Real> parameterize(const BasicTriangle<Real>& triangle,
                                                const std::array<Vector2<Real>, 3>& uvs,
                                                Vector3<Real> weights) {
  const Vector2<Real> to_b = uvs[1] - uvs[0];
  const Vector2<Real> to_c = uvs[2] - uvs[0];
  const Real area = to_b.x * to_c.y - to_b.y * to_c.x;
  const Real scale = select(area == 0, 0, 1 / area);
  const Vector3<Real> ab = triangle.b - triangle.a;
  const Vector3<Real> ac = triangle.c - triangle.a;
  return {uvs[0] + weights.y * to_b + weights.z * to_c, scale * (to_c.y * ab - to_b.y * ac),
          scale * (to_b.x * ac - to_c.x * ab)};
}

/// From a point of a flat triangle up to the curved surface that its normals stand for. Shadow rays
/// start there (Hanika, "Hacking the Shadow Terminator", Ray Tracing Gems II). `side` is +1 to go
/// along the normals and -1 against them; a side that curves away gives no lift.
template <class Real>
inline Vector3<Real> lift_to_curve(const BasicTriangle<Real>& triangle,
                                   const std::array<Vector3<Real>, 3>& normals,
                                   Vector3<Real> weights, Vector3<Real> p, Real side) {
  const auto toward = [&](Vector3<Real> corner, Vector3<Real> normal) {
    return max(0, side * dot(corner - p, normal)) * side * normal;
  };
  return weights.x * toward(triangle.a, normals[0]) + weights.y * toward(triangle.b, normals[1]) +
         weights.z * toward(triangle.c, normals[2]);
}

}  // namespace lancer::kernel

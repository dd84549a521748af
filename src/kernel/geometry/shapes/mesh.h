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
  /// The front is the side from which the corners go clockwise.
  bool is_flipped = false;
  bool is_oriented = true;
  bool is_instanced = false;

  /// It has been put in place, so its vectors are the world's.
  constexpr bool is_baked() const { return !is_instanced && tree == none; }
};

struct Triangle {
  Vec3 a, b, c;

  /// Twice the area, along the normal.
  constexpr Vec3 area_vector() const { return cross(b - a, c - a); }

  /// The shares of the three corners in a point of the triangle's plane.
  constexpr Vec3 weights(Vec3 p) const {
    const Vec3 area = area_vector();
    const Vec3 dual = area / length_squared(area);
    const double of_b = dot(cross(p - a, c - a), dual);
    const double of_c = dot(cross(b - a, p - a), dual);
    return {1 - of_b - of_c, of_b, of_c};
  }
};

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

  /// A set that the mesh lacks is its last one.
  std::array<Vec2, 3> corner_uvs(const Mesh& mesh, uint32_t index, uint32_t set = 0) const {
    if (mesh.uv_sets == 0) return {{{0, 0}, {1, 0}, {0, 1}}};
    const uint32_t first = mesh.first_uv + std::min(set, mesh.uv_sets - 1) * mesh.position_count;
    return at_corners(uvs, first - mesh.first_position, index);
  }

  Rgba color_at(const Mesh& mesh, uint32_t index, Vec3 weights) const {
    Rgba sum;
    for (int corner = 0; corner < 3; ++corner) {
      const Rgba color = colors[triangles[index][corner] - mesh.first_position + mesh.first_color];
      sum.rgb += weights[corner] * color.rgb;
      sum.alpha += static_cast<float>(weights[corner]) * color.alpha;
    }
    return sum;
  }

  Tangent tangent_at(const Mesh& mesh, uint32_t index, Vec3 weights) const {
    const auto at = [&](int corner) {
      return tangents[triangles[index][corner] - mesh.first_position + mesh.first_tangent];
    };
    return {narrow(weights.x * widen(at(0).direction) + weights.y * widen(at(1).direction) +
                   weights.z * widen(at(2).direction)),
            at(0).sign};
  }

 private:
  template <class T>
  auto at_corners(std::span<const T> values, uint32_t shift, uint32_t index) const
      -> std::array<decltype(widen(T{})), 3> {
    const auto [a, b, c] = triangles[index];
    return {widen(values[a + shift]), widen(values[b + shift]), widen(values[c + shift])};
  }
};

inline Parameterization parameterize(const Triangle& triangle, const std::array<Vec2, 3>& uvs,
                                     Vec3 p) {
  const Vec3 weights = triangle.weights(p);
  const Vec2 to_b = uvs[1] - uvs[0];
  const Vec2 to_c = uvs[2] - uvs[0];
  const Vec2 uv = uvs[0] + weights.y * to_b + weights.z * to_c;
  const double area = to_b.x * to_c.y - to_b.y * to_c.x;
  if (area == 0) return {uv, {}, {}};
  const Vec3 ab = triangle.b - triangle.a;
  const Vec3 ac = triangle.c - triangle.a;
  return {uv, (to_c.y * ab - to_b.y * ac) / area, (to_b.x * ac - to_c.x * ab) / area};
}

/// From a point of a flat triangle up to the curved surface that its normals stand for. Shadow rays
/// start there (Hanika, "Hacking the Shadow Terminator", Ray Tracing Gems II). `side` is +1 to go
/// along the normals and -1 against them; a side that curves away gives no lift.
inline Vec3 lift_to_curve(const Triangle& triangle, const std::array<Vec3, 3>& normals,
                          Vec3 weights, Vec3 p, double side) {
  const auto toward = [&](Vec3 corner, Vec3 normal) {
    return std::max(0.0, side * dot(corner - p, normal)) * side * normal;
  };
  return weights.x * toward(triangle.a, normals[0]) + weights.y * toward(triangle.b, normals[1]) +
         weights.z * toward(triangle.c, normals[2]);
}

}  // namespace lancer::kernel

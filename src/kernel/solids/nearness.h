#pragma once

#include "kernel/shapes/analytic.h"
#include "kernel/shapes/mesh.h"
#include "kernel/solids/solid.h"

// How near two surfaces of a solid must be to count as one.

namespace lancer::kernel {

/// The normal of a leaf where `ray` crosses it, of any length.
inline Vec3 leaf_normal(const MeshArrays& meshes, const Shape& shape, const Ray& ray,
                        Crossing crossing) {
  const Vec3 point = shape.local_from_outer.point(ray.at(crossing.t));
  const Vec3 normal = shape.kind == ShapeKind::mesh
                          ? meshes.triangle(crossing.face).area_vector()
                          : with_analytic(shape, [&](const auto& kind) {
                              return normal_at(kind, point, crossing.face);
                            });
  return shape.local_from_outer.transposed(normal);
}

/// How far a triangle may lie from the curve that it stands for: nothing if it is truly flat.
/// An arc rises an eighth of its chord times its turn; the rest allows for normals at a crease.
inline double facet_sag(const MeshArrays& meshes, const Leaf& leaf, uint32_t face) {
  if (leaf.sag == 0 || leaf.shape.kind != ShapeKind::mesh) return 0;
  const Triangle triangle = meshes.triangle(face);
  const auto [a, b, c] = meshes.corner_normals(meshes.meshes[leaf.shape.index], face);
  const Vec3 bends{dot(a - b, triangle.a - triangle.b), dot(b - c, triangle.b - triangle.c),
                   dot(c - a, triangle.c - triangle.a)};
  const Vec3 across =
      leaf.shape.local_from_outer.transposed(normalize_or(triangle.area_vector(), {}));
  return std::min<double>(leaf.sag, max_magnitude(bends) / (3 * length(across)));
}

/// Whether two faces that are `gap` apart, along the normal, count as one.
///
/// Facets lie inside the exact curve that they were drawn to meet, so they reach out by their sag.
/// A ray can also graze the exact curve and miss the facets, which would leave a hairline; in and
/// out again by one face within that depth is no hit.
inline bool are_flush(const MeshArrays& meshes, const Leaf& first, uint32_t first_face,
                      const Leaf& second, uint32_t second_face, double gap) {
  const double excess = gap - std::max(first.tolerance, second.tolerance);
  if (excess <= 0) return true;
  if (&first == &second && first.shape.kind != ShapeKind::mesh)
    return first_face == second_face && excess <= first.sag;
  return excess <= facet_sag(meshes, first, first_face) ||
         excess <= facet_sag(meshes, second, second_face);
}

}  // namespace lancer::kernel

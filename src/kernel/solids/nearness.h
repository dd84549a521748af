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
  const Triangle triangle = meshes.triangle(face);
  const auto [a, b, c] = meshes.corner_normals(meshes.meshes[leaf.shape.index], face);
  const Vec3 bends{dot(a - b, triangle.a - triangle.b), dot(b - c, triangle.b - triangle.c),
                   dot(c - a, triangle.c - triangle.a)};
  const Vec3 across =
      leaf.shape.local_from_outer.transposed(normalize_or(triangle.area_vector(), {}));
  return std::min<double>(leaf.sag, max_magnitude(bends) / (3 * length(across)));
}

/// How much farther than usual a curved face reaches, to be flush with a face of `other`.
///
/// Facets lie inside the exact curve that they were drawn to meet, and leave a sliver as thick as
/// their sag. A ray may also cross that sliver's rim, or graze it, without meeting a facet. So an
/// exact curve reaches as far towards the facets and towards its own leaf's faces.
inline double curve_reach(const MeshArrays& meshes, const Leaf& leaf, uint32_t face,
                          const Leaf& other, uint32_t other_face) {
  if (leaf.sag == 0) return 0;
  if (leaf.shape.kind == ShapeKind::mesh) return facet_sag(meshes, leaf, face);
  if (leaf.shape.kind == ShapeKind::cone && face != Cone::side) return 0;
  // A chord's length times its slope is four times its depth.
  if (&leaf == &other) return face == other_face ? 4 * leaf.sag : leaf.sag;
  return other.shape.kind == ShapeKind::mesh ? leaf.sag : 0;
}

}  // namespace lancer::kernel

#pragma once

#include "kernel/geometry/csg/solid.h"
#include "kernel/geometry/shapes/mesh.h"

namespace lancer::kernel {

/// A triangle of a leaf, and the curve that its vertex normals describe. Points and lengths are in
/// the solid's space.
class Facet {
 public:
  Facet(const MeshArrays& meshes, const Leaf& leaf, uint32_t face)
      : local_from_outer_(leaf.shape.local_from_outer), triangle_(meshes.triangle(face)) {
    local_normal_ = normalize_or(triangle_.area_vector(), {});
    const Vec3 across = local_from_outer_.transposed(local_normal_);
    scale_ = 1 / length(across);
    normal_ = scale_ * across;
    if (leaf.sag == 0) return;
    const auto [a, b, c] = meshes.corner_normals(meshes.meshes[leaf.shape.index], face);
    bends_ = std::copysign(1.0, dot(a, local_normal_)) *
             Vec3{dot(a - b, triangle_.a - triangle_.b), dot(b - c, triangle_.b - triangle_.c),
                  dot(c - a, triangle_.c - triangle_.a)};
  }

  Vec3 normal() const { return normal_; }

  std::array<Vec3, 3> corners() const {
    const Affine outer_from_local = inverse(local_from_outer_);
    return {outer_from_local.point(triangle_.a), outer_from_local.point(triangle_.b),
            outer_from_local.point(triangle_.c)};
  }

  /// How far it lies from the curve: an arc rises an eighth of its chord times its turn.
  double sag() const { return scale_ * max_magnitude(bends_) / 8; }

  /// Of a nearby point over the curve, which is taken to be a quadratic patch.
  double height(Vec3 point) const {
    const Vec3 local = local_from_outer_.point(point);
    const Vec3 w = triangle_.weights(local);
    const double rise = dot(bends_, {w.x * w.y, w.y * w.z, w.z * w.x}) / 2;
    return scale_ * (dot(local - triangle_.a, local_normal_) - rise);
  }

 private:
  const Affine& local_from_outer_;
  Triangle triangle_;
  Vec3 local_normal_, normal_;
  Vec3 bends_;    ///< For each edge, its length times the turn of the normal along it.
  double scale_;  ///< Of lengths along the normal.
};

}  // namespace lancer::kernel

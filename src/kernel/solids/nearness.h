#pragma once

#include "kernel/shapes/analytic.h"
#include "kernel/shapes/mesh.h"
#include "kernel/solids/solid.h"

namespace lancer::kernel {

/// Something that a ray will meet: a box that has not been opened, or the surface of a leaf.
struct Event {
  double t;
  uint32_t target;  ///< For a box, the child of a `BoxNode`; otherwise the leaf.
  uint32_t face;    ///< `none` for a box.
};

/// Tells which of the surfaces that a ray meets count as one. Distances are along the normal: along
/// the ray, they would leave skins at grazing angles.
class Nearness {
 public:
  Nearness(const MeshArrays& meshes, const Solid& solid, const Leaf* leaves, const Ray& ray)
      : meshes_(meshes), solid_(solid), leaves_(leaves), ray_(ray), speed_(length(ray.direction)) {}

  /// The most that t can differ by between flush faces.
  double widest_window() const { return solid_.largest_tolerance / (solid_.least_cosine * speed_); }

  /// If `next` is a box: whether a face in it could be.
  bool are_flush(const Event& first, const Event& next) {
    const bool is_box = next.face == none;
    const double tolerance =
        is_box ? solid_.largest_tolerance
               : std::max(leaves_[first.target].tolerance, leaves_[next.target].tolerance);
    // Most faces that are close at all are so close that the angle does not matter.
    if ((next.t - first.t) * speed_ <= tolerance) return true;
    return (next.t - first.t) * approach_speed(first) <= tolerance || bound_sliver(first, next);
  }

  bool are_parallel(const Event& a, const Event& b) const {
    if (a.t == b.t) return true;
    const Vec3 of_a = normal(a);
    const Vec3 of_b = normal(b);
    return square(dot(of_a, of_b)) >= 0.9 * length_squared(of_a) * length_squared(of_b);
  }

 private:
  /// Facets lie inside the exact curve that they were drawn to meet, and leave a sliver as thick as
  /// their sag.
  bool bound_sliver(const Event& first, const Event& next) {
    if (next.face == none) return false;
    const auto reaches = [&](const Event& curve, const Event& other) {
      if (leaves_[curve.target].sag == 0) return false;
      const double gap = (next.t - first.t) * approach_speed(curve);
      return gap <= solid_.largest_tolerance && gap <= reach_of(curve, other);
    };
    return reaches(first, next) || reaches(next, first);
  }

  /// Of any length.
  Vec3 normal(const Event& event) const {
    const Shape& shape = leaves_[event.target].shape;
    if (shape.kind == ShapeKind::mesh)
      return shape.local_from_outer.transposed(meshes_.triangle(event.face).area_vector());
    const Vec3 point = shape.local_from_outer.point(ray_.at(event.t));
    return shape.local_from_outer.transposed(
        with_analytic(shape, [&](const auto& kind) { return normal_at(kind, point, event.face); }));
  }

  /// How fast the ray nears the surface of an event, for each unit of t.
  double approach_speed(const Event& event) {
    if (event.t != measured_.t || event.target != measured_.target) {
      const Vec3 across = normal(event);
      measured_ = event;
      measured_speed_ = std::max(solid_.least_cosine * speed_,
                                 std::abs(dot(across, ray_.direction)) / length(across));
    }
    return measured_speed_;
  }

  /// A ray may cross a sliver's rim, or graze it, without meeting a facet. So an exact curve
  /// reaches as far towards its own leaf's faces as towards the facets.
  double reach_of(const Event& curve, const Event& other) const {
    const Leaf& leaf = leaves_[curve.target];
    if (leaf.shape.kind == ShapeKind::mesh) return facet_sag(leaf, curve.face);
    if (leaf.shape.kind == ShapeKind::cone && curve.face != Cone::side) return 0;
    // A chord's length times its slope is four times its depth.
    if (curve.target == other.target && curve.face == other.face) return 4 * leaf.sag;
    const bool may_bound_sliver =
        curve.target == other.target || leaves_[other.target].shape.kind == ShapeKind::mesh;
    return may_bound_sliver ? leaf.sag : 0;
  }

  /// How far a triangle may lie from the curve that it stands for: nothing if it is truly flat.
  /// An arc rises an eighth of its chord times its turn; the rest allows for normals at a crease.
  double facet_sag(const Leaf& leaf, uint32_t face) const {
    const Triangle triangle = meshes_.triangle(face);
    const auto [a, b, c] = meshes_.corner_normals(meshes_.meshes[leaf.shape.index], face);
    const Vec3 bends{dot(a - b, triangle.a - triangle.b), dot(b - c, triangle.b - triangle.c),
                     dot(c - a, triangle.c - triangle.a)};
    const Vec3 across =
        leaf.shape.local_from_outer.transposed(normalize_or(triangle.area_vector(), {}));
    return std::min<double>(leaf.sag, max_magnitude(bends) / (3 * length(across)));
  }

  const MeshArrays& meshes_;
  const Solid& solid_;
  const Leaf* leaves_;
  const Ray& ray_;
  double speed_;
  Event measured_{0, none, none};  ///< One event is compared with several others in a row.
  double measured_speed_ = 0;
};

}  // namespace lancer::kernel

#pragma once

#include "kernel/geometry/csg/facet.h"
#include "kernel/geometry/shapes/analytic.h"

namespace lancer::kernel {

/// Something that a ray will meet: a box that has not been opened, or the surface of a leaf.
struct Event {
  double t;
  uint32_t target;  ///< For a box, the child of a `BvhNode`; otherwise the leaf.
  uint32_t face;    ///< `none` for a box.
};

/// Tells which of the surfaces that a ray meets count as one. Distances are along the normal: along
/// the ray, they would leave skins at grazing angles.
class Nearness {
 public:
  Nearness(const MeshArrays& meshes, const Solid& solid, const Leaf* leaves, const Ray& ray)
      : meshes_(meshes), solid_(solid), leaves_(leaves), ray_(ray), speed_(length(ray.direction)) {}

  /// The most that t can differ by between flush faces.
  double widest_window() const { return solid_.largest_tolerance / (solid_.min_cosine * speed_); }

  /// If `next` is a box: whether a face in it could be.
  bool are_flush(const Event& first, const Event& next) {
    const bool is_box = next.face == none;
    const double tolerance = is_box ? solid_.largest_tolerance : tolerance_of(first, next);
    // Most faces that are close at all are so close that the angle does not matter.
    if ((next.t - first.t) * speed_ <= tolerance) return true;
    return (next.t - first.t) * approach_speed(first) <= tolerance || bound_sliver(first, next);
  }

  bool are_parallel(const Event& a, const Event& b) const {
    if (a.t == b.t) return true;
    const Vec3 of_a = normal(a);
    const Vec3 of_b = normal(b);
    return square(dot(of_a, of_b)) >=
           parallel_cosine_squared * length_squared(of_a) * length_squared(of_b);
  }

 private:
  /// Curves that were drawn to meet miss by up to this share of their sag: an offset moves facets,
  /// and not the curve through their corners.
  static constexpr double misfit = 0.15;
  static constexpr double parallel_cosine_squared = 0.9;

  double tolerance_of(const Event& a, const Event& b) const {
    return std::max(leaves_[a.target].tolerance, leaves_[b.target].tolerance);
  }
  bool is_facet(const Event& event) const {
    return leaves_[event.target].shape.kind == ShapeKind::mesh;
  }
  Facet facet_of(const Event& event) const { return {meshes_, leaves_[event.target], event.face}; }

  /// Facets lie inside the exact curve that they were drawn to meet, and leave a sliver as thick as
  /// their sag.
  bool bound_sliver(const Event& first, const Event& next) {
    if (next.face == none) return false;
    const auto reaches = [&](const Event& curve, const Event& other) {
      if (leaves_[curve.target].sag == 0) return false;
      const double gap = (next.t - first.t) * approach_speed(curve);
      return gap <= solid_.largest_tolerance && gap <= reach_of(curve, other);
    };
    return (reaches(first, next) || reaches(next, first)) && !bound_wall(first, next);
  }

  /// A wall can be as thin as a sliver, but it is still there between the true curves.
  bool bound_wall(const Event& a, const Event& b) const {
    if (is_facet(a) && is_facet(b)) return curves_are_apart(a, b);
    if (is_facet(a)) return corners_are_apart(a, b);
    return is_facet(b) && corners_are_apart(b, a);
  }

  /// Whether all the corners of a facet lie clear of an exact face, on one side.
  bool corners_are_apart(const Event& of_mesh, const Event& exact) const {
    const Facet facet = facet_of(of_mesh);
    const double least = std::max(tolerance_of(of_mesh, exact), misfit * facet.sag());
    const Vec3 point = ray_.at(exact.t);
    const Vec3 at_point = exact_normal(exact, point);
    int sides = 0;
    for (const Vec3 corner : facet.corners()) {
      // The trapezoid rule on the gradient, which is exact for a quadric.
      const double height =
          dot(corner - point, normalize_or(at_point + exact_normal(exact, corner), {}));
      if (std::abs(height) > least) sides += height > 0 ? 1 : -1;
    }
    return std::abs(sides) == 3;
  }

  bool curves_are_apart(const Event& a, const Event& b) const {
    const Facet one = facet_of(a);
    const Facet other = facet_of(b);
    const double cosine = dot(one.normal(), other.normal());
    if (square(cosine) < parallel_cosine_squared) return false;
    if (a.target == b.target) return cosine < 0;
    // Normals misjudge the curve at a facet that was cut short. Unequal sags give that away.
    const double sag = std::max(one.sag(), other.sag());
    const double doubt = std::min(sag, misfit * sag + 2 * std::abs(one.sag() - other.sag()));
    const Vec3 middle = ray_.at((a.t + b.t) / 2);
    const double gap = one.height(middle) - std::copysign(1.0, cosine) * other.height(middle);
    return std::abs(gap) > std::max(tolerance_of(a, b), doubt);
  }

  /// Of any length.
  Vec3 normal(const Event& event) const {
    if (!is_facet(event)) return exact_normal(event, ray_.at(event.t));
    return leaves_[event.target].shape.local_from_outer.transposed(
        meshes_.triangle(event.face).area_vector());
  }

  Vec3 exact_normal(const Event& event, Vec3 point) const {
    const Shape& shape = leaves_[event.target].shape;
    const Vec3 local = shape.local_from_outer.point(point);
    return shape.local_from_outer.transposed(
        with_analytic(shape, [&](const auto& kind) { return normal_at(kind, local, event.face); }));
  }

  /// How fast the ray nears the surface of an event, for each unit of t.
  double approach_speed(const Event& event) {
    if (event.t != measured_.t || event.target != measured_.target) {
      const Vec3 across = normal(event);
      measured_ = event;
      measured_speed_ = std::max(solid_.min_cosine * speed_,
                                 std::abs(dot(across, ray_.direction)) / length(across));
    }
    return measured_speed_;
  }

  /// A ray may cross a sliver's rim, or graze it, without meeting a facet. So an exact curve
  /// reaches as far towards its own leaf's faces as towards the facets.
  double reach_of(const Event& curve, const Event& other) const {
    const Leaf& leaf = leaves_[curve.target];
    // The factor allows for normals at a crease.
    if (is_facet(curve)) return std::min<double>(leaf.sag, 8.0 / 3 * facet_of(curve).sag());
    if (leaf.shape.kind == ShapeKind::cone && curve.face != Cone::side) return 0;
    // A chord's length times its slope is four times its depth.
    if (curve.target == other.target && curve.face == other.face) return 4 * leaf.sag;
    return curve.target == other.target || is_facet(other) ? leaf.sag : 0;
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

#pragma once

#include "math/ray.h"

namespace lancer::render {

/// The middle and the size of what the camera sees.
struct Stage {
  Vec3 center;
  double scale = 1;

  /// Whether a point is so far that it would make the floats of a box tree too coarse for all the
  /// others.
  bool is_on_horizon(Vec3 position) const { return length(position - center) > 1e3 * scale; }
};

/// All the rays of one light, spread over the unit square: by direction for a near light, and by
/// position for a far one.
class RaySquare {
 public:
  /// A cone, given by 1 - the cosine of its half-angle. Cells are least distorted near its axis.
  static RaySquare cone(Vec3 apex, Vec3 axis, double opening);
  static RaySquare all_around(Vec3 point, const Stage& stage);
  /// These rays fill an infinite plane, which is squeezed so that the middle half of the square
  /// covers the stage.
  static RaySquare parallel(Vec3 direction, const Stage& stage);

  struct Beam {
    Ray ray;         ///< From the apex, or from the plane.
    double stretch;  ///< Solid angle, or area, for each unit of the square's area.
  };
  Beam beam_at(Vec2 place) const;

  /// Of the ray through a point. It is off the square if the point is outside the cone.
  Vec2 place_of(Vec3 point) const;

  /// The width of a beam, for each square root of its `stretch`, after this unfolded length.
  double widening(double length) const { return is_parallel() ? 1 : length; }

  /// The same ray, from so far before the plane that all the scene is ahead of it.
  Ray from_afar(const Ray& ray) const;

 private:
  bool is_parallel() const { return opening_ == 0; }

  Vec3 origin_;
  Basis axes_;
  double opening_ = 0, scale_ = 0;
};

}  // namespace lancer::render

#pragma once

#include "math/affine.h"

namespace lancer {

/// In world space the direction has length 1, so that t is a distance.
struct Ray {
  Vec3 origin, direction;

  constexpr Vec3 at(double t) const { return origin + t * direction; }
};

/// The direction is not normalised again, so t names the same point in both spaces.
constexpr Ray operator*(const Affine& map, const Ray& ray) {
  return {map.point(ray.origin), map.vector(ray.direction)};
}

}  // namespace lancer

#pragma once

#include "math/affine.h"

namespace lancer {

/// In world space the direction has length 1, so that t is a distance.
template <class T>
struct Ray3 {
  Vector3<T> origin, direction;

  constexpr Vector3<T> at(T t) const { return origin + t * direction; }
};

using Ray = Ray3<double>;

/// The direction is not normalised again, so t names the same point in both spaces.
template <class T>
constexpr Ray3<T> operator*(const Affine3<T>& map, const Ray3<T>& ray) {
  return {map.point(ray.origin), map.vector(ray.direction)};
}

}  // namespace lancer

#pragma once

#include "math/vector.h"

// Maps from the unit square to other domains, which keep well-spread points well spread.

namespace lancer {

/// c0 + c1·x + c2·x² + ...
template <class T, class... Rest>
constexpr T polynomial([[maybe_unused]] T x, double c0, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return T(c0);
  } else {
    return T(c0) + x * polynomial(x, rest...);
  }
}

/// (cos, sin) of a fraction of a full turn, to 1e-9. A series for a quarter of the angle, doubled
/// twice, has no branch and no call: sampling does this for almost every ray.
template <class T>
inline Vector2<T> circle_point(T turn) {
  const T a = (turn - T(0.5)) * T(pi / 2);
  const T s =
      a * polynomial(a * a, 1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800);
  const T cos_half = 1 - 2 * s * s;
  const T sin_half = 2 * s * sqrt(1 - s * s);
  return {2 * sin_half * sin_half - 1, -2 * sin_half * cos_half};
}

/// The angle of a point as a fraction of a full turn, from -0.5 to 0.5, to 1e-9. As above, it is a
/// series for a fraction of the angle, with no call.
template <class T = double>
inline T turn_of(Vector2<T> p) {
  const T x = abs(p.x);
  const T y = abs(p.y);
  const T tangent = min(x, y) / max(max(x, y) + sqrt(x * x + y * y), 1e-37F);  // Of half.
  const T tan_sixteenth = 0.198912367379658;  // Of π/16, which is the middle of its range.
  const T t = (tangent - tan_sixteenth) / (1 + tangent * tan_sixteenth);
  const T half = T(pi / 16) + t * polynomial(t * t, 1, -1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9);
  const T in_quadrant = 0.125F - copysign(0.125F - half * T(1 / pi), x - y);
  return copysign(0.25F - copysign(0.25F - in_quadrant, p.x), p.y);
}

template <class T = double>
inline Vector2<T> uniform_disc(Vector2<T> u) {
  return sqrt(u.x) * circle_point(u.y);
}

/// The shares of two corners of a triangle (Heitz, "A Low-Distortion Map Between Triangle and
/// Square", 2019).
template <class T = double>
constexpr Vector2<T> uniform_triangle(Vector2<T> u) {
  const T half = 0.5F * min(u.x, u.y);
  return {u.x - half, u.y - half};
}

/// A direction within a cone around +Z. The cone is given by 1 - cos(half-angle), which keeps its
/// digits when the cone is narrow.
template <class T = double>
inline Vector3<T> uniform_cone(Vector2<T> u, std::type_identity_t<T> one_minus_cos) {
  const T drop = u.x * one_minus_cos;
  const Vector2<T> around = sqrt(drop * (2 - drop)) * circle_point(u.y);
  return {around.x, around.y, 1 - drop};
}

/// A direction in proportion to its cosine with `normal`: towards a point of the unit sphere that
/// rests on the surface. A number then means about the same direction on every surface, so
/// well-spread numbers stay so at later bounces.
template <class T = double>
inline Vector3<T> cosine_around(Vector3<T> normal, Vector2<T> u) {
  constexpr float nearly_one = 1 - 4e-6F;  // So that the sum is never zero.
  return normalize(normal + nearly_one * uniform_cone(u, 2));
}

/// From -1 to 1, with the density 1 - |x|.
template <class T>
inline T sample_tent(T u) {
  return copysign(1 - sqrt(2 * min(u, 1 - u)), u - 0.5F);
}

}  // namespace lancer

#pragma once

#include "math/vector.h"

// Maps from the unit square to other domains, which keep well-spread points well spread.

namespace lancer {

/// (cos, sin) of a fraction of a full turn, to 1e-9. A series for a quarter of the angle, doubled
/// twice, has no branch and no call: sampling does this for almost every ray.
inline Vec2 circle_point(double turn) {
  const double a = (turn - 0.5) * (pi / 2);
  const double a2 = a * a;
  const double s =
      a *
      (1 + a2 * (-1.0 / 6 + a2 * (1.0 / 120 + a2 * (-1.0 / 5040 +
                                                    a2 * (1.0 / 362880 - a2 * (1.0 / 39916800))))));
  const double cos_half = 1 - 2 * s * s;
  const double sin_half = 2 * s * std::sqrt(1 - s * s);
  return {2 * sin_half * sin_half - 1, -2 * sin_half * cos_half};
}

inline Vec2 uniform_disc(Vec2 u) { return std::sqrt(u.x) * circle_point(u.y); }

inline Vec3 cosine_hemisphere(Vec2 u) {
  const Vec2 p = uniform_disc(u);
  return {p.x, p.y, std::sqrt(1 - u.x)};
}

/// The same around any normal: a point of the unit sphere that rests on the surface. Here a number
/// means about the same direction on every surface, so well-spread numbers stay so at later
/// bounces.
inline Vec3 cosine_around(Vec3 normal, Vec2 u) {
  const Vec2 around = 2 * std::sqrt(u.x * (1 - u.x)) * circle_point(u.y);
  constexpr double nearly_one = 1 - 1e-7;  // So that the sum is never zero.
  return normalize(normal + nearly_one * Vec3{around.x, around.y, 1 - 2 * u.x});
}

/// The shares of two corners of a triangle (Heitz, "A Low-Distortion Map Between Triangle and
/// Square", 2019).
constexpr Vec2 uniform_triangle(Vec2 u) {
  const double half = std::min(u.x, u.y) / 2;
  return {u.x - half, u.y - half};
}

/// A direction within a cone around +Z. The cone is given by 1 - cos(half-angle), which keeps its
/// digits when the cone is narrow.
inline Vec3 uniform_cone(Vec2 u, double one_minus_cos) {
  const double drop = u.x * one_minus_cos;
  const Vec2 around = std::sqrt(drop * (2 - drop)) * circle_point(u.y);
  return {around.x, around.y, 1 - drop};
}

}  // namespace lancer

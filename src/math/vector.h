#pragma once

#include <algorithm>
#include <cmath>

#include "math/scalar.h"

namespace lancer {

struct Vec2 {
  double x = 0, y = 0;
  friend bool operator==(const Vec2&, const Vec2&) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(double s, Vec2 a) { return {s * a.x, s * a.y}; }

/// A point, a direction or a normal.
struct Vec3 {
  double x = 0, y = 0, z = 0;

  constexpr double operator[](int axis) const {
    if (axis == 0) return x;
    return axis == 1 ? y : z;
  }
  constexpr void set(int axis, double value) {
    if (axis == 0) x = value;
    if (axis == 1) y = value;
    if (axis == 2) z = value;
  }
  friend bool operator==(const Vec3&, const Vec3&) = default;
};

constexpr Vec3 splat(double s) { return {s, s, s}; }
constexpr Vec3 unit_axis(int axis) {
  return {axis == 0 ? 1.0 : 0.0, axis == 1 ? 1.0 : 0.0, axis == 2 ? 1.0 : 0.0};
}

constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
constexpr Vec3 operator*(double s, Vec3 a) { return {s * a.x, s * a.y, s * a.z}; }
constexpr Vec3 operator/(Vec3 a, double s) { return (1 / s) * a; }
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }

constexpr double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr double length_squared(Vec3 a) { return dot(a, a); }
inline double length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline Vec3 normalize(Vec3 a) { return a / length(a); }
inline Vec3 normalize_or(Vec3 a, Vec3 otherwise) {
  const double norm = length(a);
  return norm > 0 ? a / norm : otherwise;
}

inline Vec3 abs(Vec3 a) { return {std::abs(a.x), std::abs(a.y), std::abs(a.z)}; }
constexpr Vec3 min(Vec3 a, Vec3 b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}
constexpr Vec3 max(Vec3 a, Vec3 b) {
  return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}
constexpr double min_component(Vec3 a) { return std::min(std::min(a.x, a.y), a.z); }
constexpr double max_component(Vec3 a) { return std::max(std::max(a.x, a.y), a.z); }
inline double max_magnitude(Vec3 a) { return max_component(abs(a)); }
constexpr int largest_axis(Vec3 a) {
  if (a.x >= a.y && a.x >= a.z) return 0;
  return a.y >= a.z ? 1 : 2;
}
inline bool is_finite(Vec3 a) {
  return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z);
}

/// The way a ray that travels along `direction` leaves a mirror.
constexpr Vec3 reflect(Vec3 direction, Vec3 normal) {
  return direction - 2 * dot(direction, normal) * normal;
}

/// Three orthogonal unit vectors.
struct Basis {
  Vec3 x, y, z;

  constexpr Vec3 to_world(Vec3 v) const { return v.x * x + v.y * y + v.z * z; }
  constexpr Vec3 to_local(Vec3 v) const { return {dot(v, x), dot(v, y), dot(v, z)}; }
  friend bool operator==(const Basis&, const Basis&) = default;
};

/// Duff et al., "Building an Orthonormal Basis, Revisited" (2017).
inline Basis basis_around(Vec3 z) {
  const double sign = std::copysign(1.0, z.z);
  const double a = -1 / (sign + z.z);
  const double b = z.x * z.y * a;
  return {{1 + sign * z.x * z.x * a, sign * b, -sign * z.x}, {b, sign + z.y * z.y * a, -z.y}, z};
}

/// Compact storage for the many vectors of a mesh. Arithmetic is done on `Vec2` and `Vec3`.
struct Vec2f {
  float x = 0, y = 0;
  friend bool operator==(const Vec2f&, const Vec2f&) = default;
};
struct Vec3f {
  float x = 0, y = 0, z = 0;
  friend bool operator==(const Vec3f&, const Vec3f&) = default;
};

/// The way that u grows on a surface. The bitangent is `sign` times normal × `direction`.
struct Tangent {
  Vec3f direction;
  float sign = 1;
  friend bool operator==(const Tangent&, const Tangent&) = default;
};

constexpr Vec2 widen(Vec2f v) { return {v.x, v.y}; }
constexpr Vec3 widen(Vec3f v) { return {v.x, v.y, v.z}; }
constexpr Vec2f narrow(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
constexpr Vec3f narrow(Vec3 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

}  // namespace lancer

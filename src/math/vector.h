#pragma once

#include <algorithm>
#include <cmath>

#include "math/scalar.h"

// `T` is `double`, `float`, or SIMD lanes of either.

namespace lancer {

template <class T>
struct Vector2 {
  T x = 0, y = 0;

  friend constexpr Vector2 operator+(Vector2 a, Vector2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vector2 operator-(Vector2 a, Vector2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vector2 operator*(T s, Vector2 a) { return {s * a.x, s * a.y}; }
  friend constexpr Vector2 select(Mask<T> condition, Vector2 a, Vector2 b) {
    return {select(condition, a.x, b.x), select(condition, a.y, b.y)};
  }
  friend bool operator==(const Vector2&, const Vector2&) = default;
};

/// A point, a direction or a normal.
template <class T>
struct Vector3 {
  T x = 0, y = 0, z = 0;

  constexpr T operator[](int axis) const {
    if (axis == 0) return x;
    return axis == 1 ? y : z;
  }
  constexpr void set(int axis, T value) {
    if (axis == 0) x = value;
    if (axis == 1) y = value;
    if (axis == 2) z = value;
  }

  friend constexpr Vector3 operator-(Vector3 a) { return {-a.x, -a.y, -a.z}; }
  friend constexpr Vector3 operator+(Vector3 a, Vector3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend constexpr Vector3 operator-(Vector3 a, Vector3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  friend constexpr Vector3 operator*(Vector3 a, Vector3 b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
  }
  friend constexpr Vector3 operator*(T s, Vector3 a) { return {s * a.x, s * a.y, s * a.z}; }
  friend constexpr Vector3 operator/(Vector3 a, T s) { return (1 / s) * a; }
  friend constexpr Vector3& operator+=(Vector3& a, Vector3 b) { return a = a + b; }
  friend constexpr Vector3& operator-=(Vector3& a, Vector3 b) { return a = a - b; }
  friend constexpr Vector3 select(Mask<T> condition, Vector3 a, Vector3 b) {
    return {select(condition, a.x, b.x), select(condition, a.y, b.y), select(condition, a.z, b.z)};
  }
  friend bool operator==(const Vector3&, const Vector3&) = default;
};

using Vec2 = Vector2<double>;
using Vec3 = Vector3<double>;
using Vec2f = Vector2<float>;
using Vec3f = Vector3<float>;

template <class To, class From>
constexpr Vector2<To> cast(Vector2<From> v) {
  return {static_cast<To>(v.x), static_cast<To>(v.y)};
}
template <class To, class From>
constexpr Vector3<To> cast(Vector3<From> v) {
  return {static_cast<To>(v.x), static_cast<To>(v.y), static_cast<To>(v.z)};
}
constexpr Vec2 widen(Vec2f v) { return cast<double>(v); }
constexpr Vec3 widen(Vec3f v) { return cast<double>(v); }
constexpr Vec2f narrow(Vec2 v) { return cast<float>(v); }
constexpr Vec3f narrow(Vec3 v) { return cast<float>(v); }

template <class T = double>
constexpr Vector3<T> splat(std::type_identity_t<T> s) {
  return {s, s, s};
}
constexpr Vec3 unit_axis(int axis) {
  return {axis == 0 ? 1.0 : 0.0, axis == 1 ? 1.0 : 0.0, axis == 2 ? 1.0 : 0.0};
}

template <class T = double>
constexpr T dot(Vector3<T> a, Vector3<T> b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
template <class T = double>
constexpr Vector3<T> cross(Vector3<T> a, Vector3<T> b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
template <class T = double>
constexpr T length_squared(Vector3<T> a) {
  return dot(a, a);
}
template <class T = double>
inline T length(Vector3<T> a) {
  return sqrt(dot(a, a));
}
template <class T = double>
inline Vector3<T> normalize(Vector3<T> a) {
  return a / length(a);
}
template <class T = double>
inline Vector3<T> normalize_or(Vector3<T> a, Vector3<T> otherwise) {
  const T norm = length(a);
  return select(norm > 0, a / norm, otherwise);
}

template <class T = double>
inline Vector3<T> abs(Vector3<T> a) {
  return {abs(a.x), abs(a.y), abs(a.z)};
}
template <class T = double>
constexpr Vector3<T> min(Vector3<T> a, Vector3<T> b) {
  return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}
template <class T = double>
constexpr Vector3<T> max(Vector3<T> a, Vector3<T> b) {
  return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}
template <class T = double>
constexpr T min_component(Vector3<T> a) {
  return min(min(a.x, a.y), a.z);
}
template <class T = double>
constexpr T max_component(Vector3<T> a) {
  return max(max(a.x, a.y), a.z);
}
template <class T = double>
inline T max_magnitude(Vector3<T> a) {
  return max_component(abs(a));
}
constexpr int largest_axis(Vec3 a) {
  if (a.x >= a.y && a.x >= a.z) return 0;
  return a.y >= a.z ? 1 : 2;
}
inline bool is_finite(Vec3 a) {
  return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z);
}

/// The way a ray that travels along `direction` leaves a mirror.
template <class T = double>
constexpr Vector3<T> reflect(Vector3<T> direction, Vector3<T> normal) {
  return direction - 2 * dot(direction, normal) * normal;
}

/// Three orthogonal unit vectors.
template <class T>
struct Basis3 {
  Vector3<T> x, y, z;

  constexpr Vector3<T> to_world(Vector3<T> v) const { return v.x * x + v.y * y + v.z * z; }
  constexpr Vector3<T> to_local(Vector3<T> v) const { return {dot(v, x), dot(v, y), dot(v, z)}; }
  friend bool operator==(const Basis3&, const Basis3&) = default;
};

using Basis = Basis3<double>;

template <class To, class From>
constexpr Basis3<To> cast(const Basis3<From>& basis) {
  return {cast<To>(basis.x), cast<To>(basis.y), cast<To>(basis.z)};
}

/// Duff et al., "Building an Orthonormal Basis, Revisited" (2017). It jumps where z.z is `seam`.
template <class T = double>
inline Basis3<T> basis_around(Vector3<T> z, float seam = 0) {
  const T sign = copysign(T(1), z.z - seam);
  const T a = -1 / (sign + z.z);
  const T b = z.x * z.y * a;
  return {{1 + sign * z.x * z.x * a, sign * b, -sign * z.x}, {b, sign + z.y * z.y * a, -z.y}, z};
}

/// The way that u grows on a surface. The bitangent is `sign` times normal × `direction`.
struct Tangent {
  Vec3f direction;
  float sign = 1;
  friend bool operator==(const Tangent&, const Tangent&) = default;
};

}  // namespace lancer

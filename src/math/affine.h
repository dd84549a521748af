#pragma once

#include "math/vector.h"

namespace lancer {

/// An affine map, held as the images of the three axes and of the origin.
template <class T>
struct Affine3 {
  Vector3<T> x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};
  Vector3<T> origin;

  constexpr Vector3<T> vector(Vector3<T> v) const { return v.x * x + v.y * y + v.z * z; }
  constexpr Vector3<T> point(Vector3<T> p) const { return vector(p) + origin; }
  /// Carries a normal the other way: `object_from_world.transposed(n)` is a world normal.
  constexpr Vector3<T> transposed(Vector3<T> n) const { return {dot(x, n), dot(y, n), dot(z, n)}; }

  friend bool operator==(const Affine3&, const Affine3&) = default;
};

using Affine = Affine3<double>;

template <class To, class From>
constexpr Affine3<To> cast(const Affine3<From>& m) {
  return {cast<To>(m.x), cast<To>(m.y), cast<To>(m.z), cast<To>(m.origin)};
}

constexpr Affine operator*(const Affine& a, const Affine& b) {
  return {a.vector(b.x), a.vector(b.y), a.vector(b.z), a.point(b.origin)};
}

template <class T = double>
constexpr T determinant(const Affine3<T>& m) {
  return dot(m.x, cross(m.y, m.z));
}

template <class T = double>
constexpr Affine3<T> inverse(const Affine3<T>& m) {
  const T scale = 1 / determinant(m);
  const Vector3<T> a = scale * cross(m.y, m.z);
  const Vector3<T> b = scale * cross(m.z, m.x);
  const Vector3<T> c = scale * cross(m.x, m.y);
  Affine3<T> result{{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, {}};
  result.origin = -result.vector(m.origin);
  return result;
}

/// How much the map enlarges lengths, on average over the directions.
inline double mean_scale(const Affine& m) { return std::cbrt(std::abs(determinant(m))); }

/// Whether the map keeps spheres round.
inline bool is_similarity(const Affine& m) {
  const double scale = length_squared(m.x);
  const Vec3 skew{dot(m.x, m.y), dot(m.y, m.z), dot(m.z, m.x)};
  const Vec3 stretch{0, length_squared(m.y) - scale, length_squared(m.z) - scale};
  return std::max(max_magnitude(skew), max_magnitude(stretch)) <= 1e-14 * scale;
}

constexpr Affine translation(Vec3 offset) { return {.origin = offset}; }
constexpr Affine scaling(Vec3 s) { return {{s.x, 0, 0}, {0, s.y, 0}, {0, 0, s.z}, {}}; }

/// The rotation of the quaternion (v, w), which may have any norm but zero.
constexpr Affine quaternion_rotation(Vec3 v, double w) {
  const double scale = 2 / (length_squared(v) + w * w);
  const auto turn = [&](Vec3 p) { return p + scale * cross(v, cross(v, p) + w * p); };
  return {turn({1, 0, 0}), turn({0, 1, 0}), turn({0, 0, 1}), {}};
}

inline Affine rotation(Vec3 axis, double angle) {
  return quaternion_rotation(std::sin(angle / 2) * normalize(axis), std::cos(angle / 2));
}

/// The frame at `from` whose -Z points at `to`, with +Y towards `up`. A view along `up` has +Y,
/// or else +Z, at the top of the picture, as a plan does.
inline Affine look_at(Vec3 from, Vec3 to, Vec3 up) {
  const Vec3 back = normalize(from - to);
  Vec3 right = cross(normalize(up), back);
  if (length(right) < 1e-12) right = cross(unit_axis(std::abs(back.y) < 0.9 ? 1 : 2), back);
  right = normalize(right);
  return {right, cross(back, right), back, from};
}

}  // namespace lancer

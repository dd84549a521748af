#pragma once

#include "math/affine.h"

namespace lancer {

/// An affine map as people give it: world = position + turn · scale · shear · local.
struct Placement {
  Vec3 position;
  Affine turn;
  Vec3 scale{1, 1, 1};
  Vec3 shear;  ///< How far x moves for each unit of y, x for z, and y for z.

  constexpr Affine map() const {
    return translation(position) * turn * scaling(scale) *
           Affine{{1, 0, 0}, {shear.x, 1, 0}, {shear.y, shear.z, 1}, {}};
  }
};

/// By Gram and Schmidt. A mirroring map gets a negative scale in z.
inline Placement decompose(const Affine& map) {
  const Vec3 x = normalize(map.x);
  const Vec3 z = normalize(cross(map.x, map.y));
  const Vec3 y = cross(z, x);
  const Vec3 scale{dot(map.x, x), dot(map.y, y), dot(map.z, z)};
  return {map.origin,
          {x, y, z, {}},
          scale,
          {dot(map.y, x) / scale.x, dot(map.z, x) / scale.x, dot(map.z, y) / scale.y}};
}

/// A turn about x, then y, then z.
inline Affine euler_rotation(Vec3 angles) {
  return rotation({0, 0, 1}, angles.z) * rotation({0, 1, 0}, angles.y) *
         rotation({1, 0, 0}, angles.x);
}

inline Vec3 euler_angles(const Affine& turn) {
  const double level = std::hypot(turn.x.x, turn.x.y);
  const double y = std::atan2(-turn.x.z, level);
  if (level < 1e-9) return {std::atan2(-turn.z.y, turn.y.y), y, 0};
  return {std::atan2(turn.y.z, turn.z.z), y, std::atan2(turn.x.y, turn.x.x)};
}

struct Quaternion {
  Vec3 v;
  double w = 1;
};

/// Each candidate is the quaternion times one of its own components. The largest is the most exact.
inline Quaternion quaternion_of(const Affine& turn) {
  const auto& [x, y, z, origin] = turn;
  const auto norm = [](const Quaternion& q) { return std::sqrt(length_squared(q.v) + q.w * q.w); };
  const Quaternion best =
      std::ranges::max({Quaternion{{y.z - z.y, z.x - x.z, x.y - y.x}, 1 + x.x + y.y + z.z},
                        Quaternion{{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z}, y.z - z.y},
                        Quaternion{{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y}, z.x - x.z},
                        Quaternion{{z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z}, x.y - y.x}},
                       {}, norm);
  return {best.v / norm(best), best.w / norm(best)};
}

}  // namespace lancer

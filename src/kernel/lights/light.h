#pragma once

#include <cstdint>

#include "math/color.h"
#include "math/warp.h"

namespace lancer::kernel {

/// A directional, point or spot light.
struct Light {
  Rgb color;
  Vec3 position;
  Vec3 direction;  ///< The way the light travels.
  Vec3 attenuation{1, 0, 0};
  double radius = 0;
  double cos_cutoff = -1;
  double spot_exponent = 0;
  uint32_t shadow_samples = 0;  ///< 0: as many as the penumbra needs.
  bool is_directional = false;
  bool is_spot = false;
};

/// A light as seen from a point, before shadows.
struct Incidence {
  Vec3 direction;  ///< Towards the light.
  double distance = infinity;
  Rgb color;
};

inline double spot_factor(const Light& light, Vec3 outgoing) {
  const double cosine = dot(outgoing, light.direction);
  if (cosine < light.cos_cutoff) return 0;
  return light.spot_exponent == 0 ? 1 : std::pow(std::max(cosine, 0.0), light.spot_exponent);
}

inline Incidence incidence(const Light& light, Vec3 point) {
  if (light.is_directional) return {-light.direction, infinity, light.color};
  const Vec3 to_light = light.position - point;
  const double distance = length(to_light);
  if (distance == 0) return {};
  const Vec3 direction = to_light / distance;
  double factor = 1 / dot(light.attenuation, {1, distance, distance * distance});
  if (light.is_spot) factor *= spot_factor(light, -direction);
  return {direction, distance, factor * light.color};
}

/// The directions in which a point outside a sphere sees it.
class SphereCone {
 public:
  SphereCone(Vec3 to_center, double radius)
      : distance_(length(to_center)),
        basis_(basis_around(to_center / distance_)),
        sin_squared_(square(radius / distance_)),
        one_minus_cos_(sin_squared_ / (1 + std::sqrt(1 - sin_squared_))) {}

  struct Sample {
    Vec3 direction;
    double distance;  ///< To the sphere's surface.
  };

  /// Uniform in solid angle; u.x = 1 is the rim.
  Sample sample(Vec2 u) const {
    const Vec3 local = uniform_cone(u, one_minus_cos_);
    const double half_chord =
        std::sqrt(std::max(0.0, sin_squared_ - square(local.x) - square(local.y)));
    return {basis_.to_world(local), distance_ * (local.z - half_chord)};
  }

 private:
  double distance_;
  Basis basis_;
  double sin_squared_, one_minus_cos_;
};

}  // namespace lancer::kernel

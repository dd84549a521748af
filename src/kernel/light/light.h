#pragma once

#include <cstdint>

#include "math/color.h"
#include "math/fast_power.h"
#include "math/warp.h"

namespace lancer::kernel {

/// A directional, point or spot light.
struct Light {
  Rgb color;
  Vec3 position;
  Vec3 direction;  ///< The way the light travels.
  Vec3f attenuation{1, 0, 0};
  double radius = 0;
  double cos_cutoff = -1;
  double edge_steepness = 0;  ///< One over the range of cosines in which a spot fades in.
  float spot_exponent = 0;
  uint32_t shadow_samples = 0;  ///< 0: as many as the penumbra needs.
  bool is_directional = false;
  bool is_spot = false;
  bool has_quartic_edge = false;
};

inline float attenuation(const Light& light, float distance) {
  const auto [constant, linear, quadratic] = light.attenuation;
  return 1 / (constant + distance * (linear + distance * quadratic));
}

inline float spot_factor(const Light& light, Vec3 outgoing) {
  const double cosine = dot(outgoing, light.direction);
  const float falloff = cosine_power(static_cast<float>(cosine), light.spot_exponent);
  const auto inside = static_cast<float>(
      std::min(std::max((cosine - light.cos_cutoff) * light.edge_steepness, 0.0), 1.0));
  return inside * inside * (light.has_quartic_edge ? inside * inside : 3 - 2 * inside) * falloff;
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

  double solid_angle() const { return 2 * pi * one_minus_cos_; }

 private:
  double distance_;
  Basis basis_;
  double sin_squared_, one_minus_cos_;
};

}  // namespace lancer::kernel

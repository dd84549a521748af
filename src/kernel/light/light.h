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

template <class Float>
inline Float attenuation(const Light& light, Float distance) {
  const auto [constant, linear, quadratic] = light.attenuation;
  return 1 / (constant + distance * (linear + distance * quadratic));
}

template <class Real = double, class Float = FloatOf<Real>>
inline Float spot_factor(const Light& light, Vector3<Real> outgoing) {
  const Real cosine = dot(outgoing, cast<Real>(light.direction));
  const Float falloff = cosine_power(Float(cosine), light.spot_exponent);
  const auto inside = Float(clamp((cosine - light.cos_cutoff) * light.edge_steepness, 0, 1));
  return inside * inside * (light.has_quartic_edge ? inside * inside : 3 - 2 * inside) * falloff;
}

/// The directions in which a point outside a sphere sees it.
template <class Real>
class SphereCone {
 public:
  SphereCone(Vector3<Real> to_center, std::type_identity_t<Real> radius)
      : distance_(length(to_center)),
        basis_(basis_around(to_center / distance_)),
        sin_squared_(square(radius / distance_)),
        one_minus_cos_(sin_squared_ / (1 + sqrt(1 - sin_squared_))) {}

  struct Sample {
    Vector3<Real> direction;
    Real distance;  ///< To the sphere's surface.
  };

  /// Uniform in solid angle; u.x = 1 is the rim.
  Sample sample(Vector2<Real> u) const {
    const Vector3<Real> local = uniform_cone(u, one_minus_cos_);
    const Real half_chord = sqrt(max(0, sin_squared_ - square(local.x) - square(local.y)));
    return {basis_.to_world(local), distance_ * (local.z - half_chord)};
  }

  Real solid_angle() const { return 2 * pi * one_minus_cos_; }

 private:
  Real distance_;
  Basis3<Real> basis_;
  Real sin_squared_, one_minus_cos_;
};

}  // namespace lancer::kernel

#pragma once

#include "math/color.h"
#include "math/vector.h"

namespace lancer::kernel {

struct Refraction {
  double reflectance;  ///< For unpolarised light. At 1 there is no refracted ray.
  Vec3 direction;
};

/// Snell's and Fresnel's laws. `normal` faces the ray; `eta` is the index on the ray's side divided
/// by the index on the other.
inline Refraction refract(Vec3 direction, Vec3 normal, double eta) {
  if (eta == 1) return {0, direction};
  const double cos_in = -dot(direction, normal);
  const double cos_out_squared = 1 - eta * eta * (1 - cos_in * cos_in);
  if (cos_out_squared <= 0) return {1, {}};
  const double cos_out = std::sqrt(cos_out_squared);
  const double across = (eta * cos_in - cos_out) / (eta * cos_in + cos_out);
  const double along = (cos_in - eta * cos_out) / (cos_in + eta * cos_out);
  return {0.5 * (across * across + along * along),
          normalize(eta * direction + (eta * cos_in - cos_out) * normal)};
}

/// Both faces of a thin pane, and all the bounces between them.
inline double thin_reflectance(double cosine, double index) {
  const double once =
      refract({std::sqrt(std::max(0.0, 1 - cosine * cosine)), 0, -cosine}, {0, 0, 1}, 1 / index)
          .reflectance;
  return 2 * once / (1 + once);
}

inline Rgb schlick(Rgb f0, double cosine) {
  const double rest = std::max(0.0, 1 - cosine);
  return mix(f0, white, square(square(rest)) * rest);
}

/// A metal's complex index of refraction, eta + i·k.
struct Conductor {
  Rgb eta, k;
};

inline Rgb conductor_reflectance(const Conductor& metal, double cosine) {
  const auto c = static_cast<float>(cosine);
  const float sin_squared = 1 - c * c;
  const auto channel = [&](float eta, float k) {
    const float real = eta * eta - k * k - sin_squared;
    const float modulus = std::sqrt(real * real + 4 * square(eta * k));
    const float twice_ac = c * std::sqrt(std::max(0.0F, 2 * (modulus + real)));
    const float across =
        (modulus + c * c - twice_ac) / std::max(modulus + c * c + twice_ac, 1e-30F);
    const float base = c * c * modulus + square(sin_squared);
    return 0.5F * across *
           (1 + (base - twice_ac * sin_squared) / std::max(base + twice_ac * sin_squared, 1e-30F));
  };
  return {channel(metal.eta.r, metal.k.r), channel(metal.eta.g, metal.k.g),
          channel(metal.eta.b, metal.k.b)};
}

}  // namespace lancer::kernel

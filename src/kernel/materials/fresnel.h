#pragma once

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

}  // namespace lancer::kernel

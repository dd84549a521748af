#pragma once

#include "math/color.h"
#include "math/lanes.h"

namespace lancer::kernel {

template <class T>
struct BasicRefraction {
  T reflectance;  ///< For unpolarised light. At 1 there is no refracted ray.
  Vector3<T> direction;
};

using Refraction = BasicRefraction<double>;

/// Snell's and Fresnel's laws. `normal` faces the ray; `eta` is the index on the ray's side divided
/// by the index on the other.
template <class T = double>
inline BasicRefraction<T> refract(Vector3<T> direction, Vector3<T> normal,
                                  std::type_identity_t<T> eta) {
  const T cos_i = -dot(direction, normal);
  const T cos_t_squared = 1 - eta * eta * (1 - cos_i * cos_i);
  const T cos_t = sqrt(max(cos_t_squared, 0));
  const T across = (eta * cos_i - cos_t) / (eta * cos_i + cos_t);
  const T along = (cos_i - eta * cos_t) / (cos_i + eta * cos_t);
  const Mask<T> gets_through = cos_t_squared > 0;
  const Vector3<T> bent = normalize(eta * direction + (eta * cos_i - cos_t) * normal);
  return {select(eta == 1, 0, select(gets_through, 0.5F * (across * across + along * along), 1)),
          select(eta == 1, direction, select(gets_through, bent, {}))};
}

/// Both faces of a thin pane, and all the bounces between them.
template <class T>
inline T thin_reflectance(T cosine, std::type_identity_t<T> index) {
  const T once =
      refract<T>({sqrt(max(1 - cosine * cosine, 0)), 0, -cosine}, {0, 0, 1}, 1 / index).reflectance;
  return 2 * once / (1 + once);
}

template <class Float>
inline Spectrum<Float> schlick(Spectrum<Float> f0, std::type_identity_t<Float> cosine) {
  const Float rest = max(1 - cosine, 0);
  return mix(f0, grey<Float>(1), square(square(rest)) * rest);
}

/// A metal's complex index of refraction, eta + i·k.
template <class Float>
struct ComplexIndex {
  Spectrum<Float> eta, k;
};

using Conductor = ComplexIndex<float>;

template <class Float = float>
inline Spectrum<Float> conductor_reflectance(const ComplexIndex<Float>& metal,
                                             std::type_identity_t<Float> c) {
  const Float sin_squared = 1 - c * c;
  const auto channel = [&](Float eta, Float k) {
    const Float real = eta * eta - k * k - sin_squared;
    const Float modulus = sqrt(real * real + 4 * square(eta * k));
    const Float twice_ac = c * sqrt(max(2 * (modulus + real), 0));
    const Float across = (modulus + c * c - twice_ac) / max(modulus + c * c + twice_ac, 1e-30F);
    const Float base = c * c * modulus + square(sin_squared);
    return 0.5F * across *
           (1 + (base - twice_ac * sin_squared) / max(base + twice_ac * sin_squared, 1e-30F));
  };
  return {channel(metal.eta.r, metal.k.r), channel(metal.eta.g, metal.k.g),
          channel(metal.eta.b, metal.k.b)};
}

}  // namespace lancer::kernel

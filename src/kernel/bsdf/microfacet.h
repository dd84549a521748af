#pragma once

#include "math/warp.h"

// The GGX distribution with Smith's height-correlated masking (Heitz, 2014). Directions are in a
// frame whose +Z is the normal, and point away from the surface.

namespace lancer::kernel {

template <class T>
struct Ggx {
  T alpha = 0;

  /// Below this a lobe is treated as a perfect mirror or window.
  Mask<T> is_smooth() const { return alpha < 1e-3F; }

  T density(Vector3<T> half) const {
    const T stretch = square(half.x) + square(half.y) + square(alpha * half.z);
    return square(alpha / stretch) * T(1 / pi);
  }

  /// cos·(1 + 2Λ), in which the masking terms are simplest.
  T spread(T cosine) const { return sqrt(square(alpha) + (1 - square(alpha)) * square(cosine)); }

  /// The density of the facets that `wo` sees, divided by wo·half.
  T visible_density(Vector3<T> wo, Vector3<T> half) const {
    return 2 * density(half) / (wo.z + spread(wo.z));
  }

  /// Of the facets seen from one direction, the share that the other sees too.
  T unshadowed(T cos_o, T cos_i) const {
    const T spread_o = spread(cos_o);
    return cos_i * (cos_o + spread_o) / (cos_i * spread_o + cos_o * spread(cos_i));
  }

  /// Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps" (2023).
  Vector3<T> sample_visible(Vector3<T> wo, Vector2<T> u) const {
    const Vector3<T> stretched = normalize<T>({alpha * wo.x, alpha * wo.y, wo.z});
    const Vector3<T> half = uniform_cone(u, min(1 + stretched.z, 2)) + stretched;
    return normalize_or<T>({alpha * half.x, alpha * half.y, half.z}, {0, 0, 1});
  }
};

}  // namespace lancer::kernel

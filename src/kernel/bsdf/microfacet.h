#pragma once

#include "math/warp.h"

// The GGX distribution with Smith's height-correlated masking (Heitz, 2014). Directions are in a
// frame whose +Z is the normal, and point away from the surface.

namespace lancer::kernel {

struct Microfacets {
  double alpha = 0;

  /// Below this a lobe is treated as a perfect mirror or window.
  constexpr bool is_smooth() const { return alpha < 1e-3; }

  double density(Vec3 half) const {
    const double stretch = square(half.x) + square(half.y) + square(alpha * half.z);
    return square(alpha / stretch) * (1 / pi);
  }

  /// cos·(1 + 2Λ), in which the masking terms are simplest.
  double spread(double cosine) const {
    return std::sqrt(square(alpha) + (1 - square(alpha)) * square(cosine));
  }

  /// The density of the facets that `out` sees, divided by out·half.
  double visible_density(Vec3 out, Vec3 half) const {
    return 2 * density(half) / (out.z + spread(out.z));
  }

  /// Of the facets seen from one direction, the share that the other sees too.
  double unshadowed(double cos_out, double cos_in) const {
    const double spread_out = spread(cos_out);
    return cos_in * (cos_out + spread_out) / (cos_in * spread_out + cos_out * spread(cos_in));
  }

  /// Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps" (2023).
  Vec3 sample_visible(Vec3 out, Vec2 u) const {
    const Vec3 stretched = normalize({alpha * out.x, alpha * out.y, out.z});
    const Vec3 half = uniform_cone(u, 1 + stretched.z) + stretched;
    return normalize_or({alpha * half.x, alpha * half.y, half.z}, {0, 0, 1});
  }
};

}  // namespace lancer::kernel

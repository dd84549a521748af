#pragma once

#include "kinds/kinds.h"
#include "math/fast_power.h"
#include "math/warp.h"

// Directions are in a frame whose +Z is the normal, and point away from the surface.

namespace lancer::kernel {

/// GGX or Beckmann, with Smith's masking (Heitz, 2014).
template <class Float>
struct Facets {
  using Vector = Vector3<Float>;

  Float alpha_x = 0, alpha_y = 0;  ///< The first is the larger.
  Float model = 0;                 ///< A `MicrofacetModel`.

  /// Below this a lobe is treated as a perfect mirror or window.
  static constexpr float min_alpha = 1e-3F;

  Mask<Float> is_smooth() const { return alpha_x < min_alpha; }

  /// The density of `sample`, divided by wo·half.
  Float density_over_cosine(Vector wo, Vector half) const {
    const Float area = alpha_x * alpha_y;
    const Float slope = square(alpha_y * half.x) + square(alpha_x * half.y);
    const Float of_ggx =
        Float(2 / pi) * area * square(area / (slope + square(area * half.z))) / (wo.z + spread(wo));
    if (!any(is_beckmann())) return of_ggx;
    const Float of_beckmann = fast_exp(-min(slope / square(area * half.z), 80)) /
                              (Float(pi) * area * square(half.z) * half.z * dot(wo, half));
    return select(is_beckmann(), of_beckmann, of_ggx);
  }

  /// What a sample keeps if its facet loses nothing. `wi` may be on either side.
  Float sample_weight(Vector wo, Vector wi, Vector half) const {
    const Float cos_i = abs(wi.z);
    const Float spread_o = spread(wo);
    const Float spread_i = spread(wi);
    const Float correlated = cos_i * (wo.z + spread_o) / (cos_i * spread_o + wo.z * spread_i);
    if (all(model == 0)) return correlated;
    const Float of_ggx = select(model == 0, correlated, 2 * cos_i / (cos_i + spread_i));
    if (!any(is_beckmann())) return of_ggx;
    return select(is_beckmann(),
                  beckmann_masking(wo) * beckmann_masking(wi) * dot(wo, half) / (wo.z * half.z),
                  of_ggx);
  }

  /// For GGX, of the facets that `wo` sees (Dupuy and Benyoub, "Sampling Visible GGX Normals with
  /// Spherical Caps", 2023). Beckmann's have no closed form, so those are of all the facets.
  Vector sample(Vector wo, Vector2<Float> u) const {
    const Vector stretched = normalize<Float>({alpha_x * wo.x, alpha_y * wo.y, wo.z});
    Vector half = uniform_cone(u, min(1 + stretched.z, 2)) + stretched;
    if (any(is_beckmann())) {
      const Vector2<Float> slope = sqrt(exponential_sample(u.x)) * circle_point(u.y);
      half = select(is_beckmann(), Vector{slope.x, slope.y, 1}, half);
    }
    return normalize_or<Float>({alpha_x * half.x, alpha_y * half.y, half.z}, {0, 0, 1});
  }

 private:
  Mask<Float> is_beckmann() const { return model == static_cast<int>(MicrofacetModel::beckmann); }

  Float leaning_squared(Vector w) const { return square(alpha_x * w.x) + square(alpha_y * w.y); }

  /// cos·(1 + 2Λ), in which GGX's masking terms are simplest.
  Float spread(Vector w) const { return sqrt(leaning_squared(w) + square(w.z)); }

  /// The fit of Walter et al. (2007).
  Float beckmann_masking(Vector w) const {
    const Float a = min(abs(w.z) / sqrt(max(leaning_squared(w), 1e-30F)), 1.6F);
    return min(a * (3.535F + 2.181F * a) / (1 + a * (2.276F + 2.577F * a)), 1);
  }
};

/// A rough surface as a material gives it.
template <class Float>
struct Roughness {
  Float roughness = 0;  ///< The square root of the smaller alpha.
  Float anisotropy = 0;
  Float model = 0;

  Facets<Float> facets() const {
    const Float alpha = square(roughness);
    return {alpha + square(anisotropy) * (1 - alpha), max(alpha, Facets<Float>::min_alpha), model};
  }
};

}  // namespace lancer::kernel

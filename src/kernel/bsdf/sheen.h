#pragma once

#include "math/fast_power.h"

namespace lancer::kernel {

/// The BRDF of white fibres, from Estevez and Kulla, "Production Friendly Microfacet Sheen BRDF"
/// (2017), which glTF adopts. Both directions are above the surface.
template <class Float>
inline Float charlie_sheen(Vector3<Float> wo, Vector3<Float> wi, Float roughness) {
  const auto power = [](Float x, Float y) { return fast_exp2(y * fast_log2(max(x, 1e-20F))); };
  const Float alpha = square(max(roughness, 0.07F));
  const Float sin_squared = 1 - square(normalize(wo + wi).z);
  const Float density = (2 + 1 / alpha) * Float(0.5 / pi) * power(sin_squared, 0.5F / alpha);

  const Float smoothness = square(1 - alpha);
  const auto fitted = [&](float rough, float smooth) {
    return rough + smoothness * (smooth - rough);
  };
  const auto curve = [&](Float x) {
    return fitted(21.5473F, 25.3245F) /
               (1 + fitted(3.82987F, 3.32435F) * power(x, fitted(0.19823F, 0.16801F))) +
           fitted(-1.97760F, -1.27393F) * x + fitted(-4.32054F, -4.85967F);
  };
  const Float middle = curve(0.5F);
  const auto lambda = [&](Float cosine) {
    const Float own = curve(min(cosine, 1 - cosine));
    return fast_exp(select(cosine < 0.5F, own, 2 * middle - own));
  };
  return density * min(1 / (4 * wo.z * wi.z * (1 + lambda(wo.z) + lambda(wi.z))), 1e4F);
}

}  // namespace lancer::kernel

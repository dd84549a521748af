#pragma once

#include <span>

#include "kernel/bsdf/material.h"
#include "math/fast_power.h"

namespace lancer::kernel {

/// The share of light that is left after `distance`, which may be infinite, in the material
/// `medium`. That is `none` for air.
template <class Real, class Float = FloatOf<Real>>
inline Spectrum<Float> transmittance(std::span<const Material> materials, UIntOf<Real> medium,
                                     Real distance) {
  if (all(medium == none)) return grey<Float>(1);
  const Spectrum<Float> absorption =
      look_up_each(medium, [&](uint32_t i) { return i == none ? black : materials[i].absorption; });
  const auto channel = [&](Float sigma) {
    return select(sigma == 0, 1, fast_exp(-sigma * Float(min(distance, 1e38))));
  };
  return {channel(absorption.r), channel(absorption.g), channel(absorption.b)};
}

}  // namespace lancer::kernel

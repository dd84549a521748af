#pragma once

#include <span>

#include "kernel/bsdf/material.h"
#include "math/fast_power.h"

namespace lancer::kernel {

/// exp(-extinction·length), where the length may be infinite.
template <class Float>
inline Spectrum<Float> beer_lambert(Spectrum<Float> extinction, Float length) {
  const auto channel = [&](Float sigma) {
    return select(sigma == 0, 1, fast_exp(-sigma * length));
  };
  return {channel(extinction.r), channel(extinction.g), channel(extinction.b)};
}

/// The share of light that is left after `distance`, which may be infinite, in the material
/// `medium`. That is `none` for air. What else a medium does is left to stretch.h.
template <class Real, class Float = FloatOf<Real>>
inline Spectrum<Float> transmittance(std::span<const Material> materials, UIntOf<Real> medium,
                                     Real distance) {
  if (all(medium == none)) return grey<Float>(1);
  const Spectrum<Float> absorption =
      look_up_each(medium, [&](uint32_t i) { return i == none ? black : materials[i].absorption; });
  return beer_lambert(absorption, Float(min(distance, 1e38)));
}

}  // namespace lancer::kernel

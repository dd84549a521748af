#pragma once

#include "math/color.h"

namespace lancer::kernel {

/// What one sample brings to its pixel.
template <class Float>
struct BasicPathResult {
  Spectrum<Float> color;
  /// The part of `color` that the camera sees directly, which has no noise to remove.
  Spectrum<Float> seen;
  /// For the denoiser: the first surface that is not just a mirror or glass.
  Spectrum<Float> albedo;
  Vector3<Float> normal;
  Float caustic = 0;  ///< The brightness that photons give to what the camera sees.

  BasicPathResult operator+(const BasicPathResult& more) const {
    return {color + more.color, seen + more.seen, albedo + more.albedo, normal + more.normal,
            caustic + more.caustic};
  }
};

using PathResult = BasicPathResult<float>;

}  // namespace lancer::kernel

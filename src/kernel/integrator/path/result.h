#pragma once

#include "math/color.h"

namespace lancer::kernel {

/// What one sample brings to its pixel.
struct PathResult {
  Rgb color;
  Rgb seen;  ///< The part of `color` that the camera sees directly, which has no noise to remove.
  /// For the denoiser: the first surface that is not just a mirror or glass.
  Rgb albedo;
  Vec3f normal;
  float caustic = 0;  ///< The brightness that photons give to what the camera sees.
};

}  // namespace lancer::kernel

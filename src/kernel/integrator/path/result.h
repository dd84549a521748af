#pragma once

#include <cstdint>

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

/// The sums of a pixel's samples.
struct PixelSums {
  Vec3 color;
  double squares = 0;
  float caustic = 0, caustic_squares = 0;
  Rgb seen, albedo, normal;
  uint32_t count = 0;

  /// Returns false for a sample that is not finite. It counts as black, since one overflow must not
  /// ruin a pixel for good.
  [[nodiscard]] bool add(const PathResult& result) {
    ++count;
    const double brightness = average(result.color);
    if (!std::isfinite(brightness)) return false;
    color += to_vec3(result.color);
    squares += square(brightness);
    caustic += result.caustic;
    caustic_squares += square(result.caustic);
    seen += result.seen;
    albedo += result.albedo;
    normal += {result.normal.x, result.normal.y, result.normal.z};
    return true;
  }
};

}  // namespace lancer::kernel

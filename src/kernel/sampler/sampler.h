#pragma once

#include "kernel/sampler/sobol.h"

namespace lancer::kernel {

/// What a pair of random numbers is for. The first three are the camera's, and the next three a
/// hit's. A stretch of a medium counts as two hits, of which the first has the last two.
enum class Dimension : uint8_t {
  pixel = 0,
  lens = 1,
  wavelength = 2,
  light = 0,
  bsdf = 1,
  roulette_and_fresnel = 2,
  free_flight = 0,
  in_scattering = 1,
};

/// A path's random numbers. They depend only on the seed, the pixel, the sample, the number of hits
/// so far and what they are for, so those that are not needed need not be drawn.
template <class UInt>
struct Sampler {
  static constexpr uint32_t dimensions = 3;

  UInt key = 0, reversed_index = 0;
  UInt hits = 0;
  UInt branch = 0;  ///< Tells apart the branches of a path that was split.

  template <class T>
  Vector2<T> get_2d(Dimension dimension) const {
    return sobol_point<T>(reversed_index, key + branch,
                          dimensions * hits + static_cast<uint32_t>(dimension));
  }
};

}  // namespace lancer::kernel

#pragma once

#include "kernel/sampler/sobol.h"
#include "render/setup.h"

// Motion blur is made of slices of time. The sample of one number is taken at one instant in every
// pixel, so the kernel knows nothing of movement.

namespace lancer::render {

/// The scene at one instant of an open shutter.
struct Slice {
  double frame = 0;
  scene::Description description;  ///< Posed.
  Setup setup;
};

/// The instant of a sample. Any power of two of consecutive samples is evenly spaced. A third has
/// no end in binary, so with that offset they keep clear of both ends of the interval.
inline double frame_of_sample(const Shutter& shutter, uint32_t sample) {
  const double share = std::ldexp(kernel::reverse_bits(sample), -32) + 1.0 / 3;
  return shutter.open + shutter.frames * (share - std::floor(share));
}

/// The setup must have a shutter.
inline Slice slice_of_sample(const Setup& setup, uint32_t sample) {
  return setup.slice_at(frame_of_sample(setup.shutter, sample));
}

}  // namespace lancer::render

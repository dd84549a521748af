#pragma once

#include "device/ray_log.h"
#include "render/scheduler.h"
#include "render/setup.h"

namespace lancer::render {

/// A tile gets all its samples at once, so the picture itself is the work so far, and takes a fifth
/// of the memory of a film.
struct ClassicSamples {
  Image image;  ///< This rank's part. Its finished pixels have an alpha of 1.
  uint32_t samples = 0;
  std::vector<char> is_tile_finished;
  SamplingStatistics statistics;  ///< A pixel that is not finite counts as one invalid sample.
  bool is_complete = false;

  RenderState state() const;
};

ClassicSamples render_classic(const Setup& setup, Control control);

/// The mean of some of the pixel's samples.
Rgb inspect_classic(const Setup& setup, Pixel pixel, uint32_t first, uint32_t samples,
                    device::RayLog& log);

}  // namespace lancer::render

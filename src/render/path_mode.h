#pragma once

#include "device/ray_log.h"
#include "render/scheduler.h"
#include "render/setup.h"

namespace lancer::render {

struct PathSamples {
  RenderState state;
  SamplingStatistics statistics;
  bool is_complete = false;  ///< Running out of time completes a render too.
};

PathSamples render_path(const Setup& setup, Control control);

/// How many samples the pixel gets before it is found clean.
uint32_t adaptive_samples_at(const Setup& setup, Pixel pixel, const Progress& progress);

/// The mean of some of the pixel's samples.
Rgb inspect_path(const Setup& setup, Pixel pixel, uint32_t start, uint32_t samples,
                 device::RayLog& log, const Progress& progress);

}  // namespace lancer::render

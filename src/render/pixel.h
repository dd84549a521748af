#pragma once

#include "device/ray_log.h"
#include "render/progress.h"
#include "render/setup.h"
#include "render/tiles.h"

// One pixel of a render, in either mode.

namespace lancer::render {

/// How many samples a render gives it. Under a time limit nobody can tell, and this says 16.
uint32_t samples_at(const Setup& setup, Pixel pixel, const Progress& progress = {});

/// Renders it again, recording all of its rays, and returns its colour before denoising. In path
/// mode it takes the first `samples`. The setup has no shutter.
Rgb trace_pixel(const Setup& setup, Pixel pixel, uint32_t samples, device::RayLog& log,
                const Progress& progress = {});

/// The same for one sample, which is counted as a render counts it, in that sample's slice.
Rgb trace_sample(const Setup& slice, Pixel pixel, uint32_t sample, device::RayLog& log);

/// The number of a render's first sample.
inline uint32_t first_sample(const Settings& settings) {
  return settings.mode == scene::Mode::path ? settings.schedule.first_sample : 0;
}

}  // namespace lancer::render

#pragma once

#include "device/ray_log.h"
#include "render/progress.h"
#include "render/setup.h"
#include "render/tiles.h"

// One pixel of a render, in either mode.

namespace lancer::render {

/// Whether all of a path render takes about as long as one pass of a usual one.
bool is_slight(const Settings& settings);

/// How many samples a render gives it. Absent if that depends on the clock, or if it would take a
/// long render to find out.
std::optional<uint32_t> samples_at(const Setup& setup, Pixel pixel, const Progress& progress = {});

/// Whether to go on to samples that each need a whole picture's photons traced again.
enum class Patience : uint8_t { one_pass_of_photons, all_samples };

/// Renders it again, recording all of its rays, and returns its colour before denoising. In path
/// mode it takes the first `samples`, or as many as there is patience for. The setup has no
/// shutter.
Rgb trace_pixel(const Setup& setup, Pixel pixel, uint32_t samples, device::RayLog& log,
                const Progress& progress = {}, Patience patience = Patience::all_samples);

/// The same for one sample, which is counted as a render counts it, in that sample's slice.
Rgb trace_sample(const Setup& slice, Pixel pixel, uint32_t sample, device::RayLog& log);

/// The number of a render's first sample.
inline uint32_t first_sample(const Settings& settings) {
  return settings.mode == scene::Mode::path ? settings.schedule.first_sample : 0;
}

}  // namespace lancer::render

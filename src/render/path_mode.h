#pragma once

#include "device/ray_log.h"
#include "render/setup.h"
#include "render/tiles.h"

namespace lancer::render {

/// Its layers are the albedo and the normal, where they were asked for.
Rendering render_path(const Setup& setup, const cpu::Accelerator& accelerator,
                      const Progress& progress, const Glimpse& glimpse, Keeper& keeper);

/// How many samples the pixel gets before it is found clean.
uint32_t adaptive_samples_at(const Setup& setup, const cpu::Accelerator& accelerator, Pixel pixel,
                             const Progress& progress);

/// The mean of the pixel's first `samples` samples.
Rgb inspect_path(const Setup& setup, const cpu::Accelerator& accelerator, Pixel pixel,
                 uint32_t samples, device::RayLog& log, const Progress& progress);

}  // namespace lancer::render

#pragma once

#include "device/ray_log.h"
#include "render/setup.h"
#include "render/tiles.h"

namespace lancer::render {

Rendering render_classic(const Setup& setup, const cpu::Accelerator& accelerator,
                         const Progress& progress, Keeper& keeper);
Rgb inspect_classic(const Setup& setup, const cpu::Accelerator& accelerator, Pixel pixel,
                    device::RayLog& log);

}  // namespace lancer::render

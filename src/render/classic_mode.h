#pragma once

#include "render/ray_log.h"
#include "render/setup.h"
#include "render/tiles.h"

namespace lancer::render {

class Accelerator;

Rendering render_classic(const Setup& setup, const Accelerator& accelerator,
                         const Progress& progress, Keeper& keeper);
Rgb inspect_classic(const Setup& setup, const Accelerator& accelerator, Pixel pixel, RayLog& log);

}  // namespace lancer::render

#pragma once

#include "kernel/light/thin_walls.h"
#include "render/setup.h"

namespace lancer::render {

/// About the mean of the picture without photons, from `count` paths. The brightest are left out,
/// since one that chances on a small light would outweigh all the others.
double typical_brightness(const Setup& setup, const cpu::Accelerator& accelerator,
                          kernel::ThinWalls walls, uint32_t count);

}  // namespace lancer::render

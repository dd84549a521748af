#pragma once

#include "kernel/light/thin_walls.h"
#include "render/caustics/walks.h"
#include "render/setup.h"

namespace lancer::render {

/// What is thin beside all that the camera sees. Nothing is, if photons are off or nothing
/// refracts.
kernel::ThinWalls choose_walls(const Setup& setup, Walks& walks);

/// For the pass that starts at this sample. They only change at powers of two, so that passes can
/// be joined.
kernel::ThinWalls shrunk(kernel::ThinWalls walls, uint32_t first_sample);

}  // namespace lancer::render

#pragma once

#include "kernel/camera.h"
#include "scene/camera.h"

namespace lancer::compile {

kernel::PixelFilter tabulate_filter(scene::FilterKind kind);

}  // namespace lancer::compile

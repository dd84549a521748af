#pragma once

#include "render/setup.h"

namespace lancer::render {

/// Compiles the geometry and chooses the view. A model is also measured, and stood on a floor.
Compiled stage_geometry(const scene::Description& description, const scene::Stage& stage,
                        const Options& options);

}  // namespace lancer::render

#pragma once

#include "render/setup.h"

namespace lancer::render {

/// Chooses the view, and compiles the geometry unless `kept` has one that can be seen from there. A
/// model is also measured, and stood on a floor. `posed` and `stage` are at the options' frame.
Compiled staged(const Compiled& kept, const scene::Description& at_rest,
                const scene::Description& posed, const scene::Stage& stage, const Options& options);

}  // namespace lancer::render

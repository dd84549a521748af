#pragma once

#include "formats/pbrt/parameters.h"
#include "scene/description.h"

// The statements that choose how the picture is sampled.

namespace lancer::pbrt {

void read_filter(Parameters& parameters, scene::RenderDefaults& defaults);
void read_integrator(Parameters& parameters, scene::RenderDefaults& defaults);

}  // namespace lancer::pbrt

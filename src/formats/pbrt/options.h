#pragma once

#include "formats/pbrt/parameters.h"
#include "scene/description.h"

// The statements that come before WorldBegin.

namespace lancer::pbrt {

void read_camera(Parameters& parameters, scene::Camera& camera);
void read_film(Parameters& parameters, scene::Camera& camera);
void read_filter(Parameters& parameters, scene::RenderDefaults& defaults);
void read_integrator(Parameters& parameters, scene::RenderDefaults& defaults);

}  // namespace lancer::pbrt

#pragma once

#include <vector>

#include "kernel/scene.h"

namespace lancer::compile {

/// The directions of classic mode's shadow rays to a scene's environments. Half are spread evenly,
/// and half by brightness. Empty if no environment casts a shadow.
std::vector<kernel::SkyDirection> sky_directions(const kernel::Scene& scene);

}  // namespace lancer::compile

#pragma once

#include "scene/description.h"

namespace lancer::scene {

/// Moves each part away from the middle of the whole, by `amount` times its distance from there.
/// No object may be shared. Returns whether there are several parts.
bool explode(Description& scene, double amount);

}  // namespace lancer::scene

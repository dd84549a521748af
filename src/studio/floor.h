#pragma once

#include "scene/description.h"
#include "studio/framing.h"

namespace lancer::studio {

/// What is under the floor that a subject stands on.
HalfSpace ground_under(const Subject& subject);

/// Adds the floor as the description's last object, an infinite plane, with its last material.
scene::ObjectId add_floor(scene::Description& description, const HalfSpace& ground, Rgb albedo);

}  // namespace lancer::studio

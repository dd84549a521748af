#pragma once

#include "scene/description.h"
#include "studio/framing.h"

namespace lancer::studio {

inline const scene::Material floor_material{.diffuse = {0.74F, 0.745F, 0.76F}};

/// What is under the floor that a subject stands on.
HalfSpace ground_under(const Subject& subject);

/// Adds the floor as the description's last object, an infinite plane, with its last material.
scene::ObjectId add_floor(scene::Description& description, const HalfSpace& ground);

}  // namespace lancer::studio

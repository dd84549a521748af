#pragma once

#include "formats/scn/assets.h"

namespace lancer::scn {

/// Reads a `Material`, and the `BackMaterial` inside it if there is one, into `finish`.
void read_material(Element& material, Assets& assets, scene::Description& description,
                   scene::Finish& finish);

void read_back_material(Element& material, Assets& assets, scene::Description& description,
                        scene::Finish& finish);

}  // namespace lancer::scn

#pragma once

#include "formats/mitsuba/textures.h"

// The BSDFs that hold no other.

namespace lancer::mitsuba {

/// Of its front. One that Lancer does not know becomes a matte one, with a warning.
scene::Material read_material(const Plugin& bsdf, Textures& textures,
                              scene::Description& description);

/// Puts a clear coat with the index and roughness of `bsdf` over a matte material.
void add_coat(const Plugin& bsdf, Textures& textures, scene::Description& description,
              scene::Material& material);

}  // namespace lancer::mitsuba

#pragma once

#include "formats/mitsuba/textures.h"

// The BSDFs that hold no other.

namespace lancer::mitsuba {

/// Of its front. One that Lancer does not know becomes a matte one, with a warning.
scene::Material read_material(const Plugin& bsdf, Textures& textures);

/// Puts a clear coat with the roughness of `bsdf` over a material that is not glass or a mix.
void add_coat(const Plugin& bsdf, Textures& textures, scene::Material& material);

}  // namespace lancer::mitsuba

#pragma once

#include "formats/pbrt/textures.h"

namespace lancer::pbrt {

using NamedMaterials = std::map<std::string, Id<scene::Material>, std::less<>>;

/// Translates a material of pbrt-v3 or v4; their names differ, which tells them apart.
scene::Material read_material(Parameters& parameters, Textures& textures,
                              const NamedMaterials& named, scene::Description& description);

/// Sets a material's alpha, from a constant or an image.
void set_alpha(const Paint& alpha, scene::Material& material, scene::Description& description);

}  // namespace lancer::pbrt

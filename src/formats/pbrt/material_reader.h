#pragma once

#include "formats/pbrt/materials.h"

namespace lancer::pbrt {

/// A mix takes its parts from `named`. A kind that Lancer lacks becomes matte, with a warning.
scene::Material read_material(Parameters& parameters, Textures& textures,
                              const Names<Material>& named);

}  // namespace lancer::pbrt

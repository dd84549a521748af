#pragma once

#include "formats/openscad/objects.h"

namespace lancer::openscad {

/// Makes the meshes, each different one once, on all cores.
void add_meshes(std::span<const MeshOrder> orders, Bodies& bodies, Warnings& warnings,
                scene::Description& scene);

}  // namespace lancer::openscad

#pragma once

#include "formats/mesh/tessellation.h"
#include "formats/pbrt/parameters.h"

// The shapes that are given point by point, as meshes that are yet to be prepared.

namespace lancer::pbrt {

scene::Mesh read_triangle_mesh(Parameters& parameters);
scene::Mesh read_bilinear_mesh(Parameters& parameters);
scene::Mesh read_height_field(Parameters& parameters);

/// Gives each triangle vertices of its own, at pbrt's (0, 0), (1, 0) and (1, 1).
scene::Mesh with_default_uvs(const scene::Mesh& mesh);

}  // namespace lancer::pbrt

#pragma once

#include "scene/mesh.h"

namespace lancer::pbrt {

/// Splits each triangle in four, `levels` times, and moves the vertices onto the limit surface
/// (Loop, 1987, with Warren's weights, as pbrt has them). Only positions and triangles are kept.
scene::Mesh loop_subdivided(const scene::Mesh& control, int levels);

}  // namespace lancer::pbrt

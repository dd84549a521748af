#pragma once

#include "scene/mesh.h"

namespace lancer::openscad {

/// Makes a mesh fit to render. If it has curves, cut into `sides` a turn, they get smooth normals;
/// with 0 all faces are flat.
scene::Mesh finish_mesh(scene::Mesh raw, int sides);

/// An open mesh with a fan of triangles over each hole, so that it has an inside.
scene::Mesh with_holes_closed(scene::Mesh mesh);

/// Shades a polyhedron of many faces as the curved surface that it stands for. No vertex moves.
scene::Mesh smoothed_if_fine(scene::Mesh mesh);

}  // namespace lancer::openscad

#pragma once

#include "formats/mesh/faces.h"

namespace lancer {

/// Gives normals to the triangles that have none. Those of one group share a normal at each of
/// their positions, however sharp the edge; group 0 is flat.
void add_normals_of_groups(Faces& faces, std::span<const Faces::Run> groups);

}  // namespace lancer

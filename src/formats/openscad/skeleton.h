#pragma once

#include <optional>

#include "formats/openscad/region.h"
#include "scene/mesh.h"

namespace lancer::openscad {

/// The faces that a patch's edges sweep as they move inward and rise at 45 degrees: the roof over
/// its straight skeleton (Aichholzer et al., 1995).
///
/// A reflex corner that turns by more than `widest_turn` starts as a fan of edges with no length.
/// The height then tends to the distance from the outline (Tanase and Veltkamp's linear axis).
///
/// The corners must be in general position. Gives nothing if rounding has spoilt the result.
std::optional<scene::Mesh> skeleton_faces(const Patch& patch, double widest_turn);

}  // namespace lancer::openscad

#pragma once

#include "formats/openscad/region.h"

namespace lancer::openscad {

/// Without the cracks and skins that rounding leaves, which an offset or a hull would make large.
Region regularized(const Region& region);

/// Two arcs that were drawn to meet may be cut at different places, and then weave in and out.
/// Removes the slivers that this leaves between arcs of up to `radius`, with `sides` a turn.
/// Walls and slots stay, however thin.
Region without_weave(const Region& woven, double radius, int sides);

}  // namespace lancer::openscad

#pragma once

#include "formats/openscad/region.h"

namespace lancer::openscad {

/// Convex rings that tile the region: at most four times as many as the fewest possible.
std::vector<Ring> convex_pieces(const Region& region);

}  // namespace lancer::openscad

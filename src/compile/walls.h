#pragma once

#include "compile/geometry.h"

namespace lancer::compile {

/// A layer's wall triangles, paired where two make a parallelogram, in order of rank.
std::vector<kernel::Wall> walls_of(const Geometry& geometry, const Layer& layer);

}  // namespace lancer::compile

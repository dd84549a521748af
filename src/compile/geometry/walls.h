#pragma once

#include "compile/geometry/geometry.h"

namespace lancer::compile {

struct MeshExtent {
  Bounds bounds;
  size_t triangles = 0;
};

/// Which meshes to treat as walls: the simple ones that stand around the others. None has more than
/// a dozen triangles. `all` is the bounds of them all.
std::vector<bool> choose_walls(std::span<const MeshExtent> meshes, const Bounds& all);

/// A layer's wall triangles, paired where two make a parallelogram, in order of rank.
std::vector<kernel::Wall> walls_of(const Geometry& geometry, const Layer& layer);

}  // namespace lancer::compile

#pragma once

#include <functional>

#include "formats/openscad/region.h"
#include "scene/mesh.h"

namespace lancer::openscad {

/// A region that moves through space in steps.
struct Sweep {
  int steps = 1;
  /// Where a point of the region is after a number of steps.
  std::function<Vec3(Vec2, int)> place;
  bool has_caps = true;
  /// Whether to split the quad over an edge from the edge's start, as against from its end. It gets
  /// the two diagonals in that order, the step, and whether the edge is of a hole.
  std::function<bool(Vec3, Vec3, int, bool)> splits_from_start;
};

/// The surface of what the region passes through. It faces out if the region moves towards the side
/// from which its outlines are anticlockwise. Vertices are repeated freely; `finish_mesh` joins
/// them.
scene::Mesh sweep_mesh(const Region& region, const Sweep& sweep);

}  // namespace lancer::openscad

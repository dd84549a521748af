#pragma once

#include <vector>

#include "scene/mesh.h"

namespace lancer::openscad {

/// Faces look out, and share their vertices. Empty if the points are all in one plane.
scene::Mesh convex_hull(std::vector<Vec3> points);

/// The Minkowski sum of two results of `convex_hull`.
scene::Mesh convex_sum(const scene::Mesh& a, const scene::Mesh& b);

}  // namespace lancer::openscad

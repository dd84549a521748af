#pragma once

#include <optional>
#include <vector>

#include "math/bounds.h"
#include "scene/mesh.h"

// Booleans are traced, never meshed. But a hull or a sum of one needs its corners, and those are
// found by cutting it into convex parts.

namespace lancer::openscad {

struct Face {
  HalfSpace side;
  std::vector<Vec3> corners;  ///< In order around it.
};

/// A convex solid. It has no faces if it is empty.
using Polytope = std::vector<Face>;
/// Their union. They may overlap.
using ConvexParts = std::vector<Polytope>;

/// From a convex mesh whose faces look out.
Polytope to_polytope(const scene::Mesh& mesh);
std::vector<Vec3> corners_of(const Polytope& polytope);
Polytope transformed(Polytope polytope, const Affine& map);

/// These give nothing if the work would be too great.
std::optional<ConvexParts> subtract(ConvexParts parts, const ConvexParts& cutters);
std::optional<ConvexParts> intersect(const ConvexParts& a, const ConvexParts& b);

}  // namespace lancer::openscad

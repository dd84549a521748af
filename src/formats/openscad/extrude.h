#pragma once

#include "formats/openscad/facets.h"
#include "formats/openscad/region.h"
#include "scene/mesh.h"

namespace lancer::openscad {

/// The arguments of `linear_extrude`.
struct Extrusion {
  Vec3 base, rise{0, 0, 1};
  double twist = 0;  ///< In degrees, clockwise.
  Vec2 scale{1, 1};

  static Extrusion of(const Node& node);

  bool is_empty() const;
  /// Each side is one flat face.
  bool is_straight() const { return twist == 0 && scale.x == scale.y; }
  bool is_prism() const { return is_straight() && scale.x == 1; }
  /// Where a point of the region is, at this share of the way up.
  Vec3 point(Vec2 p, double share) const;
};

scene::Mesh extrude(const Region& region, const Extrusion& extrusion, int slices = 1);

scene::Mesh linear_extrude(const Node& node, const Region& region, Facets facets);

}  // namespace lancer::openscad

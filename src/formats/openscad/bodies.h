#pragma once

#include <memory>

#include "formats/openscad/exporter.h"
#include "formats/openscad/outlines.h"
#include "formats/openscad/polytope.h"

namespace lancer::openscad {

/// The union of some meshes. There is just one, except for a sum of several convex parts.
struct Body {
  std::vector<scene::Mesh> meshes;
  int sides = 0;  ///< Those of a whole turn of its curves; 0 if it has none to smooth.
};

/// Works out the meshes of solid statements. Threads may share it.
class Bodies {
 public:
  Bodies(Facets facets, const Exporter& exporter, Warnings& warnings);

  Facets facets() const { return facets_; }
  Outlines& outlines() { return outlines_; }

  /// For a boolean this takes OpenSCAD, so it is the last resort.
  const Body& body(const Node& node);
  /// A flat statement, raised from z = 0.
  Body prism(const Node& node, double height);
  /// How a statement moves its children.
  Affine frame(const Node& node);
  /// Nothing if some shape among them has no easy split.
  std::optional<ConvexParts> parts_of_children(const Node& node);

 private:
  Body make(const Node& node);
  Body lone(const Node& node, scene::Mesh mesh) const;
  Body exported(const Node& node);
  Evaluator evaluator();
  bool can_coarsen(const Node& node) const { return coarser_ && node.has_curve; }
  Body sum_of(const Node& node);

  /// Points whose hull is the statement's.
  std::vector<Vec3> corners(const Node& node);
  std::vector<Vec3> corners_of_children(const Node& node);

  std::optional<ConvexParts> parts(const Node& node);
  std::optional<ConvexParts> parts_of_body(const Node& node);

  Facets facets_;
  const Exporter& exporter_;
  Warnings& warnings_;
  Outlines outlines_;
  std::unique_ptr<Bodies> coarser_;  ///< For what has too many parts to be fine.
  Memo<Body> bodies_;
  Memo<Affine> resizings_;
};

}  // namespace lancer::openscad

#pragma once

#include "formats/openscad/node.h"

namespace lancer::openscad {

/// Whether the statement itself draws a curve, and not a polygon of up to twelve sides.
bool is_round(const Node& node);

/// Half the angle of a chord that lies `sag` inside its circle.
double widest_half_step(double radius, double sag);

/// The sides that OpenSCAD gives a circle, from the statement's `$fn`, `$fe`, `$fa` and `$fs`.
int printed_sides(const Node& node, double radius);

/// Throws `Fault` if the statement would make too many triangles.
void require_few_facets(const Node& node, double count);

/// The point of the unit circle at `angle` degrees, exactly on an axis at each quarter turn.
Vec2 on_circle(double angle);

/// How finely curves are cut where they cannot be exact.
///
/// All circles get the same directions for their corners, whatever their radius. So two that were
/// drawn to meet, in a hull and in an offset say, meet facet for facet.
struct Facets {
  /// The sides of a whole turn, a multiple of 24. With 0, everything is as OpenSCAD prints it.
  int fine = 0;

  static constexpr int coarsest = 24;

  /// The finest that keep this design's doubly curved meshes quick to make.
  static Facets for_design(const Node& root);
  Facets coarser() const;

  bool smooths(const Node& node) const { return fine > 0 && is_round(node); }
  int sides(const Node& node, double radius) const;
};

}  // namespace lancer::openscad

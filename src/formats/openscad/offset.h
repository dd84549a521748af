#pragma once

#include <cstdint>

#include "formats/openscad/region.h"

namespace lancer::openscad {

/// How the gap that opens at a corner is filled.
struct Join {
  enum class Style : uint8_t { mitre, chamfer, arc };

  Style style = Style::mitre;
  int sides = 0;  ///< Those of a whole turn of an arc.
  /// A corner that turns by no more than one side is part of a curve, and stays one corner.
  bool keeps_curves = false;
};

/// Moves the outlines outward by `distance`, which may be negative.
///
/// The buffer of GEOS spaces an arc's corners differently from OpenSCAD, and simplifies concave
/// curves. So the band that the outlines sweep is drawn here, and GEOS adds or removes it.
Region offset(const Region& region, double distance, const Join& join);

}  // namespace lancer::openscad

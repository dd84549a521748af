#pragma once

#include "formats/openscad/objects.h"

namespace lancer::openscad {

/// Facets dip through an exact curve that runs just inside them, and would hole the wall between
/// the two. OpenSCAD's are whole, since both sides have the same facets.
///
/// Takes each such curve out of `curves` and out of the scene, and returns the orders for the
/// meshes that replace them.
std::vector<MeshOrder> facet_crossed_curves(std::vector<ExactCurve>& curves,
                                            scene::Description& scene);

}  // namespace lancer::openscad

#pragma once

#include "formats/openscad/facets.h"
#include "formats/openscad/region.h"
#include "scene/mesh.h"

namespace lancer::openscad {

/// The solid over `region` whose faces slope at 45 degrees. At a reflex corner they meet in a
/// valley if the statement's method is "straight", and otherwise in a cone.
scene::Mesh roof(const Node& node, const Region& region, Facets facets);

}  // namespace lancer::openscad

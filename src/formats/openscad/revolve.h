#pragma once

#include "formats/openscad/facets.h"
#include "formats/openscad/region.h"
#include "formats/openscad/report.h"
#include "scene/mesh.h"

namespace lancer::openscad {

scene::Mesh rotate_extrude(const Node& node, Region profile, Facets facets, Warnings& warnings);

}  // namespace lancer::openscad

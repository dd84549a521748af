#pragma once

#include "formats/openscad/bodies.h"

namespace lancer::openscad {

/// The cut or the shadow of a `projection`. Nothing for a shadow that OpenSCAD had better find.
std::optional<Region> project(const Node& node, Bodies& bodies);

}  // namespace lancer::openscad

#pragma once

#include <string>

#include "base/diagnostics.h"
#include "scene/description.h"

// The view that a design asks for with $vpr, $vpt, $vpd and $vpf.

namespace lancer::openscad {

/// An argument that makes OpenSCAD print those four.
std::string viewport_argument();

/// With $vpd the scene gets OpenSCAD's own camera. With only $vpr it is framed from that side.
/// `output` is what OpenSCAD printed for `design`.
void add_viewport(std::string_view output, const Source& design, scene::Description& scene);

}  // namespace lancer::openscad

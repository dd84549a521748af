#pragma once

#include "compile/lights/emitters.h"
#include "compile/lights/light_tree.h"

namespace lancer::compile {

/// Of emitters that lie in the same place only one is seen, and so only one may give light. This
/// has a probe ask which, for each that may be among them.
void probe_coincident_emitters(std::span<const LightTreeItem> items, double scene_size,
                               Emitters& emitters);

}  // namespace lancer::compile

#pragma once

#include <vector>

#include "kernel/geometry/csg/prism.h"
#include "kernel/geometry/shapes/mesh.h"

namespace lancer::compile {

/// If a closed and oriented mesh is a prism, appends its outlines to `runs`.
kernel::Prism find_prism(const kernel::MeshArrays& arrays, const kernel::Mesh& mesh,
                         std::vector<kernel::OutlineRun>& runs);

}  // namespace lancer::compile

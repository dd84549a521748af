#pragma once

#include <vector>

#include "kernel/lights/light_tree.h"
#include "math/bounds.h"

namespace lancer::compile {

struct LightTreeItem {
  Bounds bounds;
  kernel::LightNode leaf;  ///< With its emitter, power and cone.
};

/// The root is node 0. Reorders `items`.
std::vector<kernel::LightNode> build_light_tree(std::span<LightTreeItem> items);

}  // namespace lancer::compile

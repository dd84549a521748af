#pragma once

#include <vector>

#include "kernel/light/light_tree.h"
#include "math/bounds.h"

namespace lancer::compile {

/// How one or more lights shine, in the world. `kernel::LightCluster` explains the terms.
struct Glow {
  Vec3 axis{0, 0, 1};
  double spread = pi;
  Vec3 power;
  bool two_sided = false;
};

struct LightTreeItem {
  Bounds bounds;
  Glow glow;
  uint32_t emitter = 0;
};

/// Owns the arrays that `kernel::LightTree` views.
struct LightTree {
  std::vector<kernel::LightNode> nodes;
  std::vector<kernel::LightCluster<float>> clusters;
};

/// Reorders `items`.
LightTree build_light_tree(std::span<LightTreeItem> items);

}  // namespace lancer::compile

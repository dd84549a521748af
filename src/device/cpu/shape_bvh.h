#pragma once

#include <vector>

#include "compile/geometry/geometry.h"

namespace lancer::cpu {

/// The exact shapes of a layer. An entry is a primitive or, with `kernel::nest_bit`, one of
/// `nests`.
struct ShapeBvh {
  kernel::Bvh bvh;
  std::vector<kernel::BvhNode> nodes;
  /// What every ray is tested against: the infinite, the huge, or all if there are few.
  std::vector<uint32_t> unlisted;
  std::vector<std::vector<uint32_t>> nests;
};

ShapeBvh build_shape_bvh(const compile::Geometry& geometry, const std::vector<uint32_t>& shapes);

}  // namespace lancer::cpu

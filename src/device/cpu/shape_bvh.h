#pragma once

#include <vector>

#include "compile/geometry/geometry.h"

namespace lancer::cpu {

/// The exact shapes of a layer. An entry is a primitive or, with `nest_bit`, one of `nests`.
struct ShapeBvh {
  static constexpr uint32_t nest_bit = 1U << 30U;

  kernel::Bvh bvh;
  std::vector<kernel::BvhNode> nodes;
  /// What every ray is tested against: the infinite, the huge, or all if there are few.
  std::vector<uint32_t> unlisted;
  /// Balls that each hold the next, from the outermost in. No box tells those apart, but a ray can
  /// only meet the two that it starts between.
  std::vector<std::vector<uint32_t>> nests;
};

ShapeBvh build_shape_bvh(const compile::Geometry& geometry, const std::vector<uint32_t>& shapes);

}  // namespace lancer::cpu

#pragma once

#include <cstdint>

#include "math/affine.h"

// What the leaves of the BVHs over meshes hold, on any device.

namespace lancer::kernel {

/// A primitive's index, with what a triangle's test needs to know of it.
struct MeshTag {
  /// A shadow ray passes if it goes along, or against, the normal that the corners give.
  static constexpr uint32_t passes_along = 1U << 31U, passes_against = 1U << 30U;
  static constexpr uint32_t decal = 1U << 29U;
  static constexpr uint32_t primitive_mask = decal - 1;
};

struct MeshInstance {
  /// Marks a leaf that is an instance and not triangles.
  static constexpr uint32_t leaf_bit = 1U << 30U;

  Affine local_from_world;
  uint32_t prototype = 0;
  uint32_t tag = 0;
  uint32_t first_triangle = 0;  ///< Its prototype's leaves count from here.
};

}  // namespace lancer::kernel

#pragma once

#include <span>

#include "device/cuda/kernels/packed_bvh.h"

namespace lancer::cuda {

struct ChildBox {
  Bounds bounds;
  uint32_t child = none;
};

/// From one to eight. Their boxes only ever grow.
PackedNode pack_node(std::span<const ChildBox> children);

}  // namespace lancer::cuda

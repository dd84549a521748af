#pragma once

#include <vector>

#include "device/cuda/kernels/packed_bvh.h"

namespace lancer::cpu {
class Accelerator;
}

namespace lancer::cuda {

/// Owns what a `PackedBvhs` views. Packing the CPU's trees takes far less time than building
/// others, and those are needed anyway, for photons and learning.
class PackedAccelerator {
 public:
  explicit PackedAccelerator(const cpu::Accelerator& accelerator);
  PackedAccelerator(const PackedAccelerator&) = delete;
  PackedAccelerator& operator=(const PackedAccelerator&) = delete;

  const PackedBvhs& view() const { return view_; }

 private:
  struct ShapeLists {
    std::vector<UnlistedShape> unlisted;
    std::vector<uint32_t> nest_starts{0}, nested;
  };

  void pack_meshes(const cpu::Accelerator& accelerator);
  void pack_shapes(const cpu::Accelerator& accelerator, uint32_t layer);

  std::vector<PackedNode> nodes_;
  std::vector<PackedTriangle> triangles_;
  std::vector<MeshInstance> instances_;
  std::vector<PackedTree> prototypes_;
  std::array<ShapeLists, 2> shapes_;
  PackedBvhs view_;
};

}  // namespace lancer::cuda

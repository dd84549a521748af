#pragma once

#include <span>

#include "kernel/geometry/geometry.h"
#include "kernel/geometry/mesh_instance.h"

// A card's tracing waits on memory, so its BVH is compressed (Ylitie et al., "Efficient Incoherent
// Ray Traversal on GPUs Through Compressed Wide BVHs", 2017). Here a node names each child, which
// costs 16 bytes and lets it be made from the CPU's node alone.

namespace lancer::cuda {

// A device is little but calls to the kernel.
using namespace kernel;  // NOLINT(google-build-using-namespace)

/// Bit a of a child's slot is set if it lies to the high side along axis a. So a ray's signs give
/// an order from near to far, with no sorting.
struct alignas(16) PackedNode {
  Vec3f origin;
  /// From the lowest byte: the exponent of a step along each axis, then a bit for each used slot.
  uint32_t exponents_and_slots = 0;
  /// As `BvhNode::planes`, in steps from the origin. Each word has a byte for four slots.
  std::array<std::array<uint32_t, 2>, 6> planes{};
  std::array<uint32_t, BvhNode::width> children{};
};

struct alignas(16) PackedTriangle {
  /// A leaf is the first of its triangles, and then their count less one in so many bits.
  static constexpr uint32_t count_bits = 2;

  Vec3f a, b, c;
  uint32_t face = 0, tag = 0;
};

struct PackedTree {
  Ball bounds;
  Vec3 origin;  ///< The zero of its floats.
  uint32_t root = none;
};

/// An entry that every ray is tested against.
struct UnlistedShape {
  Bounds bounds;
  uint32_t entry = 0;
  bool is_culled = false;  ///< By those.
};

/// As the CPU's `ShapeBvh`.
struct PackedShapes {
  PackedTree tree;
  std::span<const UnlistedShape> unlisted;
  std::span<const uint32_t> nest_starts, nested;
};

struct PackedLayer {
  std::array<uint32_t, 2> mesh_roots{none, none};  ///< The unused are last.
  PackedShapes shapes;
};

struct PackedBvhs {
  static constexpr uint32_t opaque = 0, clear = 1;

  std::span<const PackedNode> nodes;
  std::span<const PackedTriangle> triangles;
  std::span<const MeshInstance> instances;
  std::span<const PackedTree> prototypes;
  PackedTree meshes;  ///< Around all the layers' roots, and without one of its own.
  std::array<PackedLayer, 2> layers;
  uint32_t max_gates = 0;  ///< In one solid.
};

}  // namespace lancer::cuda

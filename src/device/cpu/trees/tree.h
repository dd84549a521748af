#pragma once

#include <vector>

#include <embree4/rtcore.h>

#include "kernel/geometry/bvh.h"

namespace lancer::cpu {

/// A hierarchy that we trace ourselves, in rounds or with a beam.
struct Tree {
  static constexpr int deepest = 32;
  static constexpr double farthest = 1e30;  ///< Short of its unused boxes, which are at infinity.

  std::vector<kernel::BvhNode> nodes;  ///< The root is the first. There is none if it is empty.
  Vec3 origin;                         ///< The zero of its floats.
  Bounds bounds;                       ///< In the world, with a margin for rounding.
};

RTCBuildPrimitive build_primitive(const Bounds& box, uint32_t id);

/// The ids in one leaf. The unused are `none`.
using Bunch = std::array<uint32_t, kernel::BvhNode::width>;

/// Has Embree's builder arrange boxes. If it fails there are no nodes, and the device says why.
/// A node's item is a box's id or, if there are `bunches` to fill, the index of one of those.
std::vector<kernel::BvhNode> arrange(RTCDevice device, std::vector<RTCBuildPrimitive> boxes,
                                     std::vector<Bunch>* bunches = nullptr);

}  // namespace lancer::cpu

#include "device/cuda/node_packing.h"

#include <algorithm>
#include <cmath>

namespace lancer::cuda {
namespace {

constexpr uint32_t width = BvhNode::width;

/// The child that lies furthest towards a free corner takes it, and so on.
std::array<uint32_t, width> choose_slots(std::span<const ChildBox> children, Vec3 center) {
  std::array<std::array<double, width>, width> reach{};
  for (size_t i = 0; i < children.size(); ++i) {
    for (uint32_t slot = 0; slot < width; ++slot)
      reach[i][slot] =
          dot(children[i].bounds.center() - center, Bounds{splat(-1), splat(1)}.corner(slot));
  }
  std::array<uint32_t, width> slots{};
  for (size_t round = 0; round < children.size(); ++round) {
    auto* const best =
        std::ranges::max_element(reach.begin(), reach.begin() + children.size(), {},
                                 [](const auto& row) { return std::ranges::max(row); });
    const uint32_t slot = std::ranges::max_element(*best) - best->begin();
    slots[best - reach.begin()] = slot;
    best->fill(-infinity);
    for (auto& row : reach) row[slot] = -infinity;
  }
  return slots;
}

}  // namespace

PackedNode pack_node(std::span<const ChildBox> children) {
  // In steps. It covers the rounding of a test from within the node.
  constexpr double margin = 1.0 / 256;
  // Any smaller, and a step for each unit of t could be lost to underflow.
  constexpr int least_exponent = -100;

  Bounds all;
  for (const ChildBox& each : children) all = merge(all, each.bounds);
  const std::array<uint32_t, width> slots = choose_slots(children, all.center());

  PackedNode node;
  for (int axis = 0; axis < 3; ++axis) {
    const float origin =
        std::nextafter(static_cast<float>(all.low[axis] - all.size()[axis] / 4096), -3e38F);
    const int exponent = std::max(std::ilogb((all.high[axis] - origin) / 254) + 1, least_exponent);
    const double per_step = std::ldexp(1.0, -exponent);
    node.origin.set(axis, origin);
    node.exponents_and_slots |= static_cast<uint32_t>(exponent + 127) << 8 * axis;
    for (size_t i = 0; i < children.size(); ++i) {
      const auto set = [&](int side, double steps) {
        node.planes[2 * axis + side][slots[i] / 4] |=
            static_cast<uint32_t>(std::clamp(steps, 0.0, 255.0)) << 8 * (slots[i] % 4);
      };
      set(0, std::floor((children[i].bounds.low[axis] - origin) * per_step - margin));
      set(1, std::ceil((children[i].bounds.high[axis] - origin) * per_step + margin));
    }
  }
  for (size_t i = 0; i < children.size(); ++i) {
    node.children[slots[i]] = children[i].child;
    node.exponents_and_slots |= 1U << (24 + slots[i]);
  }
  return node;
}

}  // namespace lancer::cuda

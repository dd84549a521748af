#pragma once

#include <span>

#include "kernel/shapes/shape.h"

// Picks one of many lights, about in proportion to what each gives a point (Conty and Kulla,
// "Importance Sampling of Many Lights with Adaptive Tree Splitting", 2018, without the splitting).

namespace lancer::kernel {

struct LightNode {
  Vec3 center;
  double radius_squared = 0;
  /// All its surfaces face within this cone, or within its mirror image too if `two_sided`.
  Vec3 axis{0, 0, 1};
  double cos_spread = -1, sin_spread = 0;
  /// Its intensity that falls off with 1, d and d²: the lab's lights need not follow physics.
  Vec3 power;
  double first_share = 0;  ///< Of its power, in its first child.
  /// From farther than this, squared, its children differ only in power. They are then pieces of
  /// one flat panel.
  double alike_beyond = infinity;
  uint32_t parent = none;
  uint32_t first_child = none;  ///< The second follows it.
  uint32_t emitter = none;      ///< Set for a leaf.
  bool two_sided = false;
};

/// A point that is being lit. Its normal is zero if light from behind counts too.
struct Receiver {
  Vec3 position, normal;
};

/// cos(max(0, a - b)), for angles up to π.
inline double cos_of_excess(double cos_a, double cos_b, double sin_b) {
  return cos_a >= cos_b ? 1 : cos_a * cos_b + std::sqrt(std::max(0.0, 1 - cos_a * cos_a)) * sin_b;
}

/// Zero only if none of the node's light can arrive.
inline double importance(const LightNode& node, const Receiver& receiver) {
  const Vec3 offset = node.center - receiver.position;
  const double distance_squared = length_squared(offset);
  const double nearness =
      1 / std::sqrt(std::max(std::max(distance_squared, 0.5 * node.radius_squared), 1e-60));
  double result = node.power.x + nearness * (node.power.y + nearness * node.power.z);
  if (distance_squared <= node.radius_squared) return result;

  const double sin_squared = node.radius_squared * square(nearness);
  const double sin_size = std::sqrt(sin_squared);
  const double cos_size = std::sqrt(std::max(0.0, 1 - sin_squared));
  if (receiver.normal != Vec3{}) {
    result *=
        std::max(0.0, cos_of_excess(dot(receiver.normal, offset) * nearness, cos_size, sin_size));
  }
  if (node.cos_spread > -1) {
    const double facing = -dot(node.axis, offset) * nearness;
    const double cos_turn =
        cos_of_excess(node.two_sided ? std::abs(facing) : facing, node.cos_spread, node.sin_spread);
    result *= std::max(0.0, cos_of_excess(cos_turn, cos_size, sin_size));
  }
  return result;
}

/// The chance of going to a node's first child; negative if neither gives any light.
inline double first_child_chance(std::span<const LightNode> nodes, const LightNode& node,
                                 const Receiver& receiver) {
  if (node.alike_beyond == 0 || length_squared(node.center - receiver.position) > node.alike_beyond)
    return node.first_share;
  const double a = importance(nodes[node.first_child], receiver);
  const double b = importance(nodes[node.first_child + 1], receiver);
  return a + b > 0 ? a / (a + b) : -1;
}

struct LightChoice {
  uint32_t emitter = none;
  double chance = 0;
  double u = 0;  ///< What is left of the random number, stretched to [0, 1) again.
};

inline LightChoice choose_light(std::span<const LightNode> nodes, const Receiver& receiver,
                                double u) {
  const LightNode* node = nodes.data();
  double chance = 1;
  double passed = 0;  // The chance of all that comes before `node`.
  while (node->emitter == none) {
    const double first = first_child_chance(nodes, *node, receiver);
    if (first < 0) return {};
    // Arithmetic in place of a branch, which would be mispredicted half of the time.
    const int second = static_cast<int>(u >= passed + chance * first) & static_cast<int>(first < 1);
    passed += second * chance * first;
    chance *= std::abs(second - first);
    node = &nodes[node->first_child + second];
  }
  return {node->emitter, chance, std::min((u - passed) / chance, 1 - 0x1p-40)};
}

/// The chance that `choose_light` ends at this leaf.
inline double chance_of_light(std::span<const LightNode> nodes, const Receiver& receiver,
                              uint32_t leaf) {
  double chance = 1;
  for (uint32_t child = leaf; child != 0; child = nodes[child].parent) {
    const LightNode& parent = nodes[nodes[child].parent];
    const double first = first_child_chance(nodes, parent, receiver);
    if (first < 0) return 0;
    chance *= child == parent.first_child ? first : 1 - first;
  }
  return chance;
}

}  // namespace lancer::kernel

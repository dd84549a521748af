#pragma once

#include <array>
#include <span>

#include "kernel/geometry/shapes/shape.h"

// Picks one of many lights, about in proportion to what each gives a point (Conty and Kulla,
// "Importance Sampling of Many Lights with Adaptive Tree Splitting", 2018, without the splitting).
// A node has eight children, since vector instructions weigh eight as quickly as two.

namespace lancer::kernel {

struct alignas(64) LightNode {
  static constexpr uint32_t width = 8;
  /// Marks a child that is an emitter and not another node.
  static constexpr uint32_t emitter_bit = 1U << 31U;
  using PerChild = std::array<float, width>;

  /// A sphere around each child. Lengths are measured from `origin` and multiplied by `scale`, so
  /// that floats suffice in any scene.
  PerChild x{}, y{}, z{}, radius_squared{};
  /// All its surfaces face within a cone, or within its mirror image too where `back` is -1.
  PerChild axis_x{}, axis_y{}, axis_z{}, cos_spread{}, sin_spread{}, back{};
  /// Its intensity that falls off with 1, d and d²: the lab's lights need not follow physics.
  std::array<PerChild, 3> power{};
  std::array<uint32_t, width> children{};

  Vec3 origin;
  double scale = 1;
  /// The children are the halves of one quad, and so differ only in power.
  bool is_quad = false;
  uint32_t place = none;  ///< Its parent's index times `width`, plus its own among the children.
};

/// A glossy lobe, which makes the lights near its mirror direction count for more.
struct GlossyHint {
  Vec3f out;  ///< Back along the path.
  float alpha = 0;
  float share = 0;  ///< Of all that the surface reflects.
};

/// A point that is being lit.
struct LightSampleContext {
  Vec3 position;
  Vec3f normal;  ///< Zero if light from behind counts too.
  GlossyHint sheen;
};

/// cos(max(0, a - b)), for angles up to π.
inline float cos_of_excess(float cos_a, float cos_b, float sin_b) {
  const float excess = cos_a * cos_b + std::sqrt(std::max(0.0F, 1 - cos_a * cos_a)) * sin_b;
  return cos_a >= cos_b ? 1 : excess;
}

/// What the lobe returns of a light of this angular radius, where a matte surface would return the
/// cosine. The light's size widens the GGX distribution.
inline float sheen_towards(const LightSampleContext& receiver, Vec3f direction, float sin_size) {
  const auto dot = [](Vec3f a, Vec3f b) { return a.x * b.x + a.y * b.y + a.z * b.z; };
  const GlossyHint& sheen = receiver.sheen;
  const float cos_out = dot(receiver.normal, sheen.out);
  const float half_squared = std::max(2 + 2 * dot(sheen.out, direction), 1e-6F);
  const float upright = std::min(square(cos_out + dot(receiver.normal, direction)), half_squared);
  const float width = square(sheen.alpha) + 0.25F * square(sin_size);
  return width * square(half_squared / (half_squared - upright + width * upright)) *
         (0.25F / std::max(cos_out, 0.1F));
}

template <bool has_sheen>
LightNode::PerChild weigh_children(const LightNode& node, const LightSampleContext& receiver) {
  const Vec3f from = narrow(node.scale * (receiver.position - node.origin));
  const Vec3f normal = receiver.normal;
  const float min_arrival = normal == Vec3f{} ? 1 : 0;
  LightNode::PerChild result;
#pragma GCC unroll 1
  for (uint32_t i = 0; i < LightNode::width; ++i) {
    const float x = node.x[i] - from.x;
    const float y = node.y[i] - from.y;
    const float z = node.z[i] - from.z;
    const float distance_squared = x * x + y * y + z * z;
    const float radius_squared = node.radius_squared[i];
    const float nearness = 1 / std::sqrt(std::max(distance_squared, 0.5F * radius_squared));
    const float sin_squared = radius_squared * square(nearness);
    const float sin_size = std::sqrt(sin_squared);
    const float cos_size = std::sqrt(std::max(0.0F, 1 - sin_squared));

    const float towards = (normal.x * x + normal.y * y + normal.z * z) * nearness;
    float arrival = std::max(min_arrival, cos_of_excess(towards, cos_size, sin_size));
    if constexpr (has_sheen) {
      const float sheen =
          sheen_towards(receiver, {x * nearness, y * nearness, z * nearness}, sin_size);
      arrival += receiver.sheen.share * (std::min(10 * arrival, 1.0F) * sheen - arrival);
    }
    const float facing = -(node.axis_x[i] * x + node.axis_y[i] * y + node.axis_z[i] * z) * nearness;
    const float cos_turn = cos_of_excess(std::max(facing, node.back[i] * facing),
                                         node.cos_spread[i], node.sin_spread[i]);
    const float leaving = std::max(0.0F, cos_of_excess(cos_turn, cos_size, sin_size));
    const float intensity =
        node.power[0][i] + nearness * (node.power[1][i] + nearness * node.power[2][i]);
    result[i] = intensity * (distance_squared > radius_squared ? arrival * leaving : 1);
  }
  return result;
}

/// A child's is zero only if none of its light can arrive.
inline LightNode::PerChild importances(const LightNode& node, const LightSampleContext& receiver) {
  if (node.is_quad) return node.power[2];
  return receiver.sheen.share > 0 ? weigh_children<true>(node, receiver)
                                  : weigh_children<false>(node, receiver);
}

/// A walk down the tree, from the root.
struct LightChoice {
  double u = 0;  ///< What is left of the random number, stretched to [0, 1) again.
  double chance = 1;
  uint32_t child = 0;

  bool is_made() const { return child >= LightNode::emitter_bit; }
  /// `none` if no light can arrive.
  uint32_t emitter() const { return child == none ? none : child - LightNode::emitter_bit; }
};

/// Takes one step, with arithmetic in place of branches that nothing could predict.
inline LightChoice descend(const LightNode& node, const LightNode::PerChild& weights,
                           const LightChoice& choice) {
  std::array<double, LightNode::width + 1> before{};
  for (uint32_t i = 0; i < LightNode::width; ++i) before[i + 1] = before[i] + weights[i];
  const double total = before.back();
  const double target = choice.u * total;
  uint32_t i = 0;
  for (uint32_t next = 1; next < LightNode::width; ++next) i += before[next] <= target ? 1 : 0;
  return {std::min((target - before[i]) / weights[i], 1 - 0x1p-40),
          choice.chance * weights[i] / total, total > 0 ? node.children[i] : none};
}

/// The chance that a walk ends at this `place`.
inline double chance_of_light(std::span<const LightNode> nodes, const LightSampleContext& receiver,
                              uint32_t place) {
  double chance = 1;
  for (; place != none; place = nodes[place / LightNode::width].place) {
    const LightNode::PerChild weights = importances(nodes[place / LightNode::width], receiver);
    double total = 0;
    for (const float weight : weights) total += weight;
    if (total == 0) return 0;
    chance *= weights[place % LightNode::width] / total;
  }
  return chance;
}

}  // namespace lancer::kernel

#pragma once

#include <array>
#include <span>

#include "kernel/geometry/shapes/shape.h"
#include "math/lanes.h"

// Picks one of many lights, about in proportion to what each gives a point (Conty and Kulla,
// "Importance Sampling of Many Lights with Adaptive Tree Splitting", 2018, without the splitting).

namespace lancer::kernel {

/// One or more lights, as a child of a node, in whose floats it is measured.
template <class Float>
struct LightCluster {
  /// Marks a child that is an emitter and not another node.
  static constexpr uint32_t emitter_bit = 1U << 31U;

  Vector3<Float> center;
  Float radius = 1;
  /// All its surfaces face within a cone, or within its mirror image too where `back` is -1.
  Vector3<Float> axis;
  Float cos_spread = 0, sin_spread = 0, back = 0;
  /// Its intensity that falls off with 1, d and d²: the lab's lights need not follow physics.
  Vector3<Float> power;
  UIntOf<Float> child = none;
};

struct LightNode {
  static constexpr uint32_t width = 8;

  /// Lengths are measured from here and multiplied by this, so that floats suffice in any scene.
  Vec3 origin;
  double scale = 1;
  uint32_t count = 0;
  uint32_t place = none;  ///< Of its own cluster.
  /// There is one child, or the two halves of a quad, so their power is all that counts.
  bool is_even = false;
};

struct LightTree {
  std::span<const LightNode> nodes;               ///< The root is the first.
  std::span<const LightCluster<float>> clusters;  ///< `LightNode::width` for each node.
};

/// A glossy lobe, which makes the lights near its mirror direction count for more.
template <class Float>
struct GlossyHint {
  Vector3<Float> wo;
  Float alpha = 0;
  Float share = 0;  ///< Of all that the surface reflects.
};

/// How a point that is being lit takes light.
template <class Float>
struct LightSampleContext {
  Vector3<Float> normal;  ///< Zero if light from behind counts too.
  GlossyHint<Float> glossy;
  UIntOf<Float> cell = none;  ///< Of the guide.
};

/// A factor for each child of the root, which a cell learns from its shadow rays (Vévoda et al.,
/// "Bayesian Online Regression for Adaptive Direct Illumination Sampling", 2018, much simplified).
template <class Float>
using LightVisibility = std::array<Float, LightNode::width>;

/// For each cell, or empty.
using LearnedVisibility = std::span<const LightVisibility<float>>;

namespace light_tree {

/// cos(max(0, a - b)), for angles up to π.
template <class Float>
inline Float cos_of_excess(Float cos_a, Float cos_b, Float sin_b) {
  return select(cos_a >= cos_b, 1, cos_a * cos_b + sqrt(max(1 - cos_a * cos_a, 0)) * sin_b);
}

/// What the lobe returns of a light of this angular radius, where a diffuse surface would return
/// the cosine. The light's size widens the GGX distribution.
template <class Float>
inline Float gloss_towards(const LightSampleContext<Float>& context, Vector3<Float> wi,
                           Float sin_size) {
  const GlossyHint<Float>& glossy = context.glossy;
  const Float cos_o = dot(context.normal, glossy.wo);
  const Float half_squared = max(2 + 2 * dot(glossy.wo, wi), 1e-6F);
  const Float upright = min(square(cos_o + dot(context.normal, wi)), half_squared);
  const Float width = square(glossy.alpha) + 0.25F * square(sin_size);
  return width * square(half_squared / (half_squared - upright + width * upright)) *
         (0.25F / max(cos_o, 0.1F));
}

/// It is zero only if none of the cluster's light can arrive.
template <class Float>
inline Float importance(const LightCluster<Float>& cluster, Vector3<Float> from,
                        const LightSampleContext<Float>& context) {
  const Vector3<Float> offset = cluster.center - from;
  const Float distance_squared = length_squared(offset);
  const Float radius_squared = square(cluster.radius);
  const Float nearness = 1 / sqrt(max(distance_squared, 0.5F * radius_squared));
  const Vector3<Float> wi = nearness * offset;
  const Float sin_size = cluster.radius * nearness;
  // A bound on the cosine over the cluster, which is 0 just where it is all below the horizon.
  const auto widened = [&](Float cosine) { return clamp(cosine + sin_size, 0, 1); };

  Float arrival = select(length_squared(context.normal) == 0, 1, widened(dot(context.normal, wi)));
  if (const Float share = context.glossy.share; any(share > 0)) {
    const Float gloss = min(10 * arrival, 1) * gloss_towards(context, wi, sin_size);
    arrival = select(share > 0, arrival + share * (gloss - arrival), arrival);
  }
  const Float facing = -dot(cluster.axis, wi);
  const Float cos_turn =
      cos_of_excess(max(facing, cluster.back * facing), cluster.cos_spread, cluster.sin_spread);
  const Float leaving = widened(cos_turn);
  const Float intensity =
      cluster.power.x + nearness * (cluster.power.y + nearness * cluster.power.z);
  return intensity * select(distance_squared > radius_squared, arrival * leaving, 1);
}

template <class Float>
struct Children {
  std::array<Float, LightNode::width> weights;
  std::array<UIntOf<Float>, LightNode::width> indices;
  Float total = 0;
  uint32_t count = 0;  ///< The most in any lane.
};

template <class Float>
[[gnu::noinline, gnu::flatten]] Children<Float> weigh_children(
    const LightTree& tree, UIntOf<Float> node, const Vector3<RealOf<Float>>& position,
    const LightSampleContext<Float>& context, LearnedVisibility learned) {
  Children<Float> children;
  Vector3<Float> from;
  Mask<Float> is_even = false;
  for_each_distinct(node, true, [&](uint32_t i, Mask<Float> has_it) {
    const LightNode& own = tree.nodes[i];
    from =
        select(has_it, cast<Float>(own.scale * (position - cast<RealOf<Float>>(own.origin))), from);
    is_even = is_even || (has_it && own.is_even);
    children.count = max(children.count, own.count);
  });
  const Mask<Float> is_learned = node == 0U && context.cell != none && !learned.empty();
  LightVisibility<Float> visibility;
  if (any(is_learned)) visibility = gather(learned.data(), select(is_learned, context.cell, 0U));
  const uint32_t first = lane(node, 0);
  for (uint32_t i = 0; i < children.count; ++i) {
    const LightCluster<Float> cluster =
        all(node == first) ? broadcast<Float>(tree.clusters[first * LightNode::width + i])
                           : gather(tree.clusters.data(), node * LightNode::width + i);
    const Float power = cluster.power.x + cluster.power.y + cluster.power.z;
    children.weights[i] =
        all(is_even) ? power : select(is_even, power, importance(cluster, from, context));
    if (any(is_learned)) children.weights[i] *= select(is_learned, visibility[i], 1);
    children.indices[i] = cluster.child;
    children.total += children.weights[i];
  }
  return children;
}

}  // namespace light_tree

template <class Real>
struct LightChoice {
  UIntOf<Real> emitter;  ///< `none` if no light can arrive.
  Real pmf;
  Real u;                       ///< What is left of the random number, stretched to [0, 1) again.
  UIntOf<Real> cluster = none;  ///< The child of the root that it is in.
};

template <class Float, class Real = RealOf<Float>>
inline LightChoice<Real> choose_light(const LightTree& tree, const Vector3<Real>& position,
                                      const LightSampleContext<Float>& context, Real u,
                                      LearnedVisibility learned = {}) {
  using UInt = UIntOf<Float>;
  constexpr uint32_t emitter_bit = LightCluster<float>::emitter_bit;
  LightChoice<Real> choice{0U, 1, u};
  for (Mask<Float> walks = true; any(walks); walks = choice.emitter < emitter_bit) {
    const auto children = light_tree::weigh_children(tree, select(walks, choice.emitter, 0U),
                                                     position, context, learned);
    const Real target = choice.u * Real(children.total);
    UInt picked = none;
    UInt child = 0U;
    Float weight = 0;
    Float before = 0;
    Float sum = 0;
    for (uint32_t i = 0; i < children.count; ++i) {
      const Mask<Float> is_reached = Real(sum) <= target && children.weights[i] > 0;
      picked = select(is_reached, children.indices[i], picked);
      child = select(is_reached, i, child);
      weight = select(is_reached, children.weights[i], weight);
      before = select(is_reached, sum, before);
      sum += children.weights[i];
    }
    choice = {
        select(walks, picked, choice.emitter),
        select(walks, choice.pmf * Real(weight / children.total), choice.pmf),
        select(walks, clamp((target - Real(before)) / Real(weight), 0, 1 - 0x1p-40), choice.u),
        select(choice.cluster == none, child, choice.cluster)};
  }
  choice.emitter = select(choice.emitter == none, none, choice.emitter - emitter_bit);
  return choice;
}

/// How often `choose_light` ends at the cluster that has this `place`. 1 if that is `none`.
template <class Float, class Real = RealOf<Float>>
inline Real light_pmf(const LightTree& tree, const Vector3<Real>& position,
                      const LightSampleContext<Float>& context, UIntOf<Float> place,
                      LearnedVisibility learned = {}) {
  Real pmf = 1;
  while (any(place != none)) {
    const UIntOf<Float> node =
        select(place != none, place >> std::countr_zero(LightNode::width), 0U);
    const auto children = light_tree::weigh_children(tree, node, position, context, learned);
    Float weight = 0;
    for (uint32_t i = 0; i < children.count; ++i)
      weight = select(place == node * LightNode::width + i, children.weights[i], weight);
    pmf *= Real(select(place == none, 1, select(weight > 0, weight / children.total, 0)));
    place = look_up_each(node, [&](uint32_t i) { return tree.nodes[i].place; });
  }
  return pmf;
}

}  // namespace lancer::kernel

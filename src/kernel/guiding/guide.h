#pragma once

#include <span>

#include "kernel/guiding/lobes.h"
#include "kernel/light/light_tree.h"

// What a render has learned of its scene. A k-d tree over positions and normals cuts the surfaces
// into cells, and each cell knows where its light comes from and what a ray from it is worth.

namespace lancer::kernel {

inline constexpr size_t scatter_lobe_count = 6, sky_lobe_count = 3;
/// The most that one sample is ever split into, so that a device can keep room for them.
inline constexpr uint32_t max_branches = 8;

/// A position from the guide's origin, and then a normal.
template <class Float>
using GuidePlace = std::array<Float, 6>;

template <class Float>
struct GuideNode {
  static constexpr uint32_t axis_bits = 3, leaf = 7;

  Float split = 0;
  /// The first of two children, or a leaf's cell. Its lowest bits are the axis, or `leaf`.
  UIntOf<Float> link = leaf;
};

/// Light is measured for each unit of a hit's albedo.
template <class Float>
struct GuideCell {
  Vector3<Float> center;
  Float inverse_radius = 0;
  Float light = 0;  ///< The mean of all that a hit sends back.
  /// For each kind of ray, its root mean square over the root of its cost. For a whole branch it
  /// is the standard deviation instead, since splitting leaves the mean as it is.
  Float scatter_worth = 0, tree_worth = 0, sky_worth = 0, branch_worth = 0;

  Vector3<Float> offset_of(Vector3<Float> position) const {
    const Vector3<Float> offset = inverse_radius * (position - center);
    return {clamp(offset.x, -2, 2), clamp(offset.y, -2, 2), clamp(offset.z, -2, 2)};
  }
};

/// Each array but `nodes` has an element for each cell, or is empty where it would not pay.
struct Guide {
  Vec3 origin;  ///< Near what is seen, so that floats suffice.
  std::span<const GuideNode<float>> nodes;
  std::span<const GuideCell<float>> cells;
  std::span<const GuideLobes<float, scatter_lobe_count>> scatter_lobes;
  std::span<const GuideLobes<float, sky_lobe_count>> sky_lobes;
  std::span<const LightVisibility<float>> light_visibility;
  uint32_t sky = none;  ///< The environment that `sky_lobes` sample.

  float dark = 0;  ///< Noise is judged against a pixel's brightness, or this if it is less.
  /// The root of a sample's cost over its relative variance. With 0, roulette is not learned.
  float effort = 0;
  uint32_t max_branches = 1;

  bool is_empty() const { return nodes.empty(); }

  template <class Real>
  Vector3<FloatOf<Real>> from_world(const Vector3<Real>& position) const {
    return cast<FloatOf<Real>>(position - cast<Real>(origin));
  }

  template <class Float>
  UIntOf<Float> cell_at(const GuidePlace<Float>& place) const {
    using Node = GuideNode<Float>;
    using UInt = UIntOf<Float>;
    UInt index = 0U;
    while (true) {
      const Node node = gather(nodes.data(), index);
      const UInt axis = node.link & Node::leaf;
      const UInt first = node.link >> Node::axis_bits;
      if (all(axis == Node::leaf)) return first;
      Float value = place[0];
      for (uint32_t i = 1; i < place.size(); ++i) value = select(axis == i, place[i], value);
      index = select(axis == Node::leaf, index, select(value < node.split, first, first + 1U));
    }
  }

  /// Lanes whose cell is `none` get lobes of no weight.
  template <class Real, class Float = FloatOf<Real>>
  LobeMixture<Float, sky_lobe_count> sky_mixture(UIntOf<Real> cell,
                                                 const Vector3<Real>& from) const {
    const UIntOf<Real> index = select(cell == none, 0U, cell);
    LobeMixture<Float, sky_lobe_count> mixture{
        gather(sky_lobes.data(), index), gather(cells.data(), index).offset_of(from_world(from))};
    for (GuideLobe<Float>& lobe : mixture.lobes) lobe.weight = select(cell == none, 0, lobe.weight);
    return mixture;
  }
};

}  // namespace lancer::kernel

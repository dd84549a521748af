#pragma once

#include "kernel/guiding/guide.h"

namespace lancer::kernel {

/// The rays of a hit.
struct RaySlot {
  static constexpr uint32_t scattered = 0, sky = 1, tree = 2, other_lights = 3, count = 4;
};

/// A direction that was drawn from a `LobeMixture`.
template <class Float>
struct DrawnDirection {
  Vector3<Float> direction;
  Float base_pdf = 0, pdf = 0;  ///< 0 for a delta lobe.
};

/// What a training path notes at a hit.
template <class Float>
struct GuideVertex {
  GuidePlace<Float> place{};
  UIntOf<Float> cell = none;    ///< It stays so where the path only passes through a cut-out.
  UIntOf<Float> parent = none;  ///< The vertex before it.
  Float importance = 0;         ///< As in `PathState`.
  Float weight = 0;             ///< The path's throughput times the albedo.
  Float wide_share = 0;         ///< Of that albedo, what is neither a mirror nor nearly one.

  DrawnDirection<Float> scattered, sky;
  UIntOf<Float> light_cluster = 0U;  ///< The child of the light tree's root that was chosen.

  /// For each `RaySlot`: the chance that let its ray be traced, or 0 if it was not; and what that
  /// ray itself added to the pixel, which a device fills in.
  std::array<Float, RaySlot::count> chance{}, light{};
};

}  // namespace lancer::kernel

#pragma once

#include "kernel/geometry/geometry.h"
#include "math/bounds.h"
#include "math/color.h"

namespace lancer::kernel {

/// Matter that scatters light, or absorbs it unevenly. Coefficients are for each unit of length.
struct Medium {
  Rgb extinction, scattering;
  float asymmetry = 0;
  uint32_t material = none;
  uint32_t density_map = none;  ///< It scales both coefficients.
  float max_density = 1;
  Affine texture_from_world;             ///< To where that map is read.
  Bounds bounds = Bounds::everything();  ///< Outside these its density is 0.
  bool is_volume = false;
  /// It stands for a surface's colour. No light is sampled in it, and its bounces do not count.
  bool is_subsurface = false;
};

/// The medium that fills all that is in no solid.
struct Atmosphere {
  uint32_t medium = none;
  Ball ball;  ///< Its radius may be infinite.
};

/// The media along a stretch of a ray, which add up. The unused places are last, and `none`.
template <class UInt>
using MediumSet = std::array<UInt, 4>;

inline constexpr MediumSet<uint32_t> vacuum{none, none, none, none};

}  // namespace lancer::kernel

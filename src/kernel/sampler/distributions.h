#pragma once

#include <span>

#include "math/lanes.h"

namespace lancer::kernel {

template <class Float>
struct DistributionSample {
  IntOf<Float> cell;
  Float within;  ///< The random number, stretched over that cell to [0, 1] again.
};

/// Discrete distributions, which all have the same number of cells.
struct Distributions {
  int cells = 0;
  /// For each, `cells` + 1 running sums from 0 to 1.
  std::span<const float> sums;
  /// A power of two. The random numbers are cut into this many even ranges, and for each the first
  /// and the last cell that it reaches are in the halves of a word. A search is then a few steps in
  /// one cache line (Chen and Asau, 1974).
  int ranges = 0;
  std::span<const uint32_t> guides;

  template <class Float>
  DistributionSample<Float> sample(IntOf<Float> which, Float u) const {
    using Int = IntOf<Float>;
    const Int start = which * (cells + 1);
    const UIntOf<Float> guide = gather(guides.data(), which * ranges + Int(u * Float(ranges)));
    auto first = Int(guide & 0xffffU);
    for (auto last = Int(guide >> 16); any(first < last);) {
      const Int middle = (first + last + 1) >> 1;
      const Mask<Float> is_reached = gather(sums.data(), start + middle) <= u;
      first = select(is_reached, middle, first);
      last = select(is_reached, last, middle - 1);
    }
    const auto [low, high] = gather_pair(sums.data(), start + first);
    return {first, clamp((u - low) / (high - low), 0, 1)};
  }
};

}  // namespace lancer::kernel

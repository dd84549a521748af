#pragma once

#include "math/lanes.h"
#include "math/warp.h"

namespace lancer::kernel {

/// Henyey and Greenstein's (1941). Directions are those of travel, before and after.
template <class Float>
struct HenyeyGreenstein {
  Float asymmetry = 0;  ///< The mean cosine of the turn.

  /// Also the density of `sample`.
  Float eval(Vector3<Float> before, Vector3<Float> after) const {
    const Float g = asymmetry;
    // 1 + g² - 2g·cos, in a form that keeps its digits in a narrow peak.
    const Float base = length_squared(after - g * before);
    return Float(0.25 / pi) * (1 - g * g) / (base * sqrt(base));
  }

  Vector3<Float> sample(Vector3<Float> before, Vector2<Float> u) const {
    const Float g = asymmetry;
    // The inverse of its distribution, multiplied out so that g may be 0.
    const Float drop = 2 * u.x * square(1 - g) * (1 + g - g * u.x) / square(1 + g - 2 * g * u.x);
    return basis_around(before).to_world(uniform_cone<Float>({1, u.y}, clamp(drop, 0, 2)));
  }
};

}  // namespace lancer::kernel

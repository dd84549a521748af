#pragma once

#include "math/color.h"
#include "math/lanes.h"

namespace lancer::kernel {

/// A path takes one wavelength when it first meets glass that disperses.
template <class Float>
struct Wavelength {
  Float u = 0;  ///< From blue at 0 to red at 1.

  /// Its mean is white.
  Spectrum<Float> color() const {
    const Float blue = clamp(1.5F - 3 * u, 0, 1);
    const Float red = clamp(3 * u - 1.5F, 0, 1);
    return Float(3) * Spectrum<Float>{red, 1 - red - blue, blue};
  }

  /// An index n grows by (n - 1)·dispersion times this. It is Cauchy's law, in glTF's form.
  Float index_shift() const { return (523655 / square(430 + 220 * u) - 1.5168F) * (1.0F / 20); }
};

}  // namespace lancer::kernel

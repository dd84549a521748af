#pragma once

#include <cmath>

namespace lancer::render {

/// By how many levels of 255 a small change moves a pixel of this brightness, where white is 1.
inline double levels_of(double change, double brightness) {
  // The slope of the sRGB curve, which is about that of a square root.
  return 255 * change * 0.45 / std::sqrt(brightness + 0.002);
}

}  // namespace lancer::render

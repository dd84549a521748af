#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "image/image.h"

// Differences are in levels of 255, taken on a pixel's worst channel, alpha included.
// The two images of each function have the same size.

namespace lancer {

struct Comparison {
  int64_t pixels = 0;
  int64_t differing = 0;  ///< Pixels whose difference is over the tolerance.
  double mean = 0;
  double root_mean_square = 0;
  double worst = 0;
  int worst_x = 0, worst_y = 0;

  double differing_share() const {
    return static_cast<double>(differing) / static_cast<double>(pixels);
  }
  /// Two correct tracers still disagree on a few pixels that lie exactly on an edge.
  bool agrees() const { return 200 * differing <= pixels; }
};

Comparison compare(const Image& a, const Image& b, double tolerance);

/// Where they agree, `a` in dim grey; elsewhere blue to red to yellow as the difference grows.
Image heat_map(const Image& a, const Image& b, double tolerance);

/// Names a classic slip, such as a flip, a shift or a gamma, that explains most of the difference.
std::optional<std::string> explain_difference(const Image& a, const Image& b, double tolerance);

}  // namespace lancer

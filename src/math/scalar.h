#pragma once

#include <cmath>
#include <limits>
#include <numbers>

namespace lancer {

inline constexpr double pi = std::numbers::pi;
inline constexpr double infinity = std::numeric_limits<double>::infinity();

template <class T>
constexpr T square(T x) {
  return x * x;
}

constexpr double radians(double degrees) { return degrees * (pi / 180); }
constexpr double degrees(double radians) { return radians * (180 / pi); }

/// Wraps to [0, 1). A tiny negative number would otherwise round up to 1.
inline double wrap_unit(double x) {
  const double wrapped = x - std::floor(x);
  return wrapped < 1 ? wrapped : 0;
}

}  // namespace lancer

#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <type_traits>
#include <utility>

namespace lancer {

inline constexpr double pi = std::numbers::pi;
inline constexpr double infinity = std::numeric_limits<double>::infinity();

// Formulas that are templates call these unqualified, so that a type of SIMD lanes can bring its
// own. math/lanes.h says what else such a type has.
using std::abs, std::copysign, std::floor, std::sqrt;  // NOLINT(misc-unused-using-decls)

template <class T>
concept Number = std::is_arithmetic_v<T>;

template <Number A, Number B>
constexpr std::common_type_t<A, B> select(bool condition, A if_true, B if_false) {
  return condition ? if_true : if_false;
}
template <Number A, Number B>
constexpr auto min(A a, B b) {
  return select(b < a, b, a);
}
template <Number A, Number B>
constexpr auto max(A a, B b) {
  return select(a < b, b, a);
}

/// What comparing two `T` gives: `bool`, or one for each lane.
template <class T>
using Mask = decltype(std::declval<T>() < std::declval<T>());

template <class T>
constexpr T square(T x) {
  return x * x;
}

/// As `x > 0`, but by its bits, since most GPUs are slow even to compare doubles.
constexpr bool is_positive(double x) { return std::bit_cast<int64_t>(x) > 0; }

constexpr double radians(double degrees) { return degrees * (pi / 180); }
constexpr double degrees(double radians) { return radians * (180 / pi); }

/// Wraps to [0, 1). A tiny negative number would otherwise round up to 1.
template <class T>
T wrap_unit(T x) {
  const T wrapped = x - floor(x);
  return select(wrapped < 1, wrapped, 0);
}

}  // namespace lancer

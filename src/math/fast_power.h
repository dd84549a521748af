#pragma once

#include <bit>
#include <numbers>

#include "math/lanes.h"
#include "math/warp.h"

// Series with no branch and no call, so that they vectorise. Each is good to about the last bit of
// a float.

namespace lancer {

/// For a normal number above 0.
template <class Float>
inline Float fast_log2(Float x) {
  using Int = IntOf<Float>;
  // Splits x into 2^exponent times a number between √½ and √2.
  constexpr int32_t root_half = 0x3f3504f3;
  const Int exponent = (std::bit_cast<Int>(x) - root_half) >> 23;
  const auto rest = std::bit_cast<Float>(std::bit_cast<Int>(x) - (exponent << 23));
  const Float s = (rest - 1) / (rest + 1);
  return Float(exponent) +
         s * polynomial(s * s, 2.88539008, 0.96179669, 0.57707802, 0.41219858, 0.32059890);
}

/// For x up to 127. Below -100 it is 0.
template <class Float>
inline Float fast_exp2(Float x) {
  const Float clamped = max(-101.0F, x);
  const auto biased = IntOf<Float>(clamped + 127.5F);
  const Float f = (clamped - Float(biased - 127)) * std::numbers::ln2_v<float>;
  const Float series = polynomial(f, 1, 1, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720);
  return select(x < -100, 0, series * std::bit_cast<Float>(biased << 23));
}

/// For x up to 88.
template <class Float>
inline Float fast_exp(Float x) {
  return fast_exp2(x * std::numbers::log2e_v<float>);
}

/// -ln(1 - u), which has the density exp(-x) if u is even in [0, 1).
template <class Float>
inline Float exponential_sample(Float u) {
  return max(-std::numbers::ln2_v<float> * fast_log2(max(1 - u, 1e-30F)), 0);
}

/// max(0, cosine)^exponent, where 0^0 is 1.
template <class Float>
inline Float cosine_power(Float cosine, float exponent) {
  const Float power = fast_exp2(exponent * fast_log2(clamp(cosine, 1e-30F, 1)));
  return select(cosine > 0 || exponent == 0, power, 0);
}

}  // namespace lancer

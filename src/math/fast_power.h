#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numbers>

// Series with no branch and no call, so that loops over them vectorise. Each is good to about the
// last bit of a float.

namespace lancer {

/// For a normal number above 0.
constexpr float fast_log2(float x) {
  // Splits x into 2^exponent times a number between √½ and √2.
  constexpr int32_t root_half = 0x3f3504f3;
  const int32_t exponent = (std::bit_cast<int32_t>(x) - root_half) >> 23;
  const auto rest = std::bit_cast<float>(std::bit_cast<int32_t>(x) - exponent * (1 << 23));
  const float s = (rest - 1) / (rest + 1);
  const float s2 = s * s;
  return static_cast<float>(exponent) +
         s * (2.88539008F +
              s2 * (0.96179669F + s2 * (0.57707802F + s2 * (0.41219858F + s2 * 0.32059890F))));
}

/// For x up to 127. Below -100 it is 0.
constexpr float fast_exp2(float x) {
  const float clamped = std::max(x, -101.0F);
  const auto biased = static_cast<int32_t>(clamped + 127.5F);
  const float f = (clamped - static_cast<float>(biased - 127)) * std::numbers::ln2_v<float>;
  const float series =
      1 + f * (1 + f * (1 / 2.0F +
                        f * (1 / 6.0F + f * (1 / 24.0F + f * (1 / 120.0F + f * (1 / 720.0F))))));
  return x < -100 ? 0 : series * std::bit_cast<float>(biased << 23);
}

/// max(0, cosine)^exponent, where 0^0 is 1.
constexpr float cosine_power(float cosine, float exponent) {
  const float power = fast_exp2(exponent * fast_log2(std::min(std::max(cosine, 1e-30F), 1.0F)));
  return cosine > 0 || exponent == 0 ? power : 0;
}

}  // namespace lancer

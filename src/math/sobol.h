#pragma once

#include <cstdint>

#include "math/vector.h"

// Burley, "Practical Hash-based Owen Scrambling" (2020). Each pair of dimensions is the first two
// of Sobol's sequence, shuffled and scrambled by its own key. Any power of two of consecutive
// samples is stratified, and sample k does not depend on how many there are.

namespace lancer {

constexpr uint32_t reverse_bits(uint32_t x) {
  x = (x & 0x55555555U) << 1U | (x >> 1U & 0x55555555U);
  x = (x & 0x33333333U) << 2U | (x >> 2U & 0x33333333U);
  x = (x & 0x0f0f0f0fU) << 4U | (x >> 4U & 0x0f0f0f0fU);
  return __builtin_bswap32(x);
}

/// Wellons's "lowbias32".
constexpr uint32_t mix_bits32(uint32_t x) {
  x = (x ^ x >> 16U) * 0x7feb352dU;
  x = (x ^ x >> 15U) * 0x846ca68bU;
  return x ^ x >> 16U;
}

/// Flips each bit by a hash of those below it, with Vegdahl's constants (2021).
constexpr uint32_t scramble_upwards(uint32_t x, uint32_t key) {
  x ^= x * 0x3d20adeaU;
  x = (x + key) * (key >> 16U | 1U);
  x ^= x * 0x05526c56U;
  return x ^ x * 0x53a22864U;
}

/// Sobol's second dimension is Pascal's triangle modulo 2, which five shifts apply with no table.
constexpr uint32_t pascal_product(uint32_t x) {
  x ^= x >> 16U;
  x ^= (x & 0xff00ff00U) >> 8U;
  x ^= (x & 0xf0f0f0f0U) >> 4U;
  x ^= (x & 0xccccccccU) >> 2U;
  return x ^ (x & 0xaaaaaaaaU) >> 1U;
}

/// A point of [0, 1)². `reversed_index` is `reverse_bits` of the sample's number.
constexpr Vec2 sobol_point(uint32_t reversed_index, uint32_t key, uint32_t dimension) {
  const uint32_t own_key = mix_bits32(key + dimension * 0x9e3779b9U);
  const uint32_t index = reverse_bits(scramble_upwards(reversed_index, own_key));
  const auto fraction = [](uint32_t bits) {
    return static_cast<int32_t>(reverse_bits(bits) >> 1U) * 0x1p-31;
  };
  return {fraction(scramble_upwards(index, mix_bits32(own_key ^ 0xa511e9b3U))),
          fraction(scramble_upwards(pascal_product(index), mix_bits32(own_key ^ 0x63d83595U)))};
}

}  // namespace lancer

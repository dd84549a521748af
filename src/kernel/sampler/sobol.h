#pragma once

#include "math/lanes.h"
#include "math/vector.h"

// Burley, "Practical Hash-based Owen Scrambling" (2020). Each pair of dimensions is the first two
// of Sobol's sequence, shuffled and scrambled by its own key. Any power of two of consecutive
// samples is stratified, and sample k does not depend on how many there are.

namespace lancer::kernel {

template <class UInt>
constexpr UInt reverse_bits(UInt x) {
  x = (x & 0x55555555U) << 1 | (x >> 1 & 0x55555555U);
  x = (x & 0x33333333U) << 2 | (x >> 2 & 0x33333333U);
  x = (x & 0x0f0f0f0fU) << 4 | (x >> 4 & 0x0f0f0f0fU);
  x = (x & 0x00ff00ffU) << 8 | (x >> 8 & 0x00ff00ffU);
  return x << 16 | x >> 16;
}

/// Wellons's "lowbias32".
template <class UInt>
constexpr UInt mix_bits32(UInt x) {
  x = (x ^ x >> 16) * 0x7feb352dU;
  x = (x ^ x >> 15) * 0x846ca68bU;
  return x ^ x >> 16;
}

/// Flips each bit by a hash of those below it, with Vegdahl's constants (2021).
template <class UInt>
constexpr UInt scramble_upwards(UInt x, UInt key) {
  x = x ^ x * 0x3d20adeaU;
  x = (x + key) * (key >> 16 | 1U);
  x = x ^ x * 0x05526c56U;
  return x ^ x * 0x53a22864U;
}

/// Sobol's second dimension is Pascal's triangle modulo 2, which five shifts apply with no table.
template <class UInt>
constexpr UInt pascal_product(UInt x) {
  x = x ^ x >> 16;
  x = x ^ (x & 0xff00ff00U) >> 8;
  x = x ^ (x & 0xf0f0f0f0U) >> 4;
  x = x ^ (x & 0xccccccccU) >> 2;
  return x ^ (x & 0xaaaaaaaaU) >> 1;
}

/// A point of [0, 1)². `reversed_index` is `reverse_bits` of the sample's number.
template <class T = double>
inline Vector2<T> sobol_point(UIntOf<T> reversed_index, UIntOf<T> key, UIntOf<T> dimension) {
  using UInt = UIntOf<T>;
  const UInt own_key = mix_bits32(key + dimension * 0x9e3779b9U);
  const UInt index = reverse_bits(scramble_upwards(reversed_index, own_key));
  const auto fraction = [](UInt bits) {
    constexpr int digits = is_single_precision<T> ? 24 : 31;
    return T(IntOf<T>(reverse_bits(bits) >> (32 - digits))) * T(1.0 / (1U << digits));
  };
  return {fraction(scramble_upwards(index, mix_bits32(own_key ^ 0xa511e9b3U))),
          fraction(scramble_upwards(pascal_product(index), mix_bits32(own_key ^ 0x63d83595U)))};
}

}  // namespace lancer::kernel

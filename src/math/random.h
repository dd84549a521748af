#pragma once

#include <cstdint>

#include "math/vector.h"

namespace lancer {

/// The finaliser of SplitMix64 (Steele et al., 2014): every input bit reaches every output bit.
constexpr uint64_t mix_bits(uint64_t x) {
  x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
  x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
  return x ^ (x >> 31U);
}

/// Folds a value into a key. Random numbers come from keys, not from a generator's state, so
/// they do not depend on the order in which threads do their work.
constexpr uint64_t hash(uint64_t key, uint64_t value) {
  return mix_bits(key + 0x9e3779b97f4a7c15U * (value + 1));
}

/// A point of [0, 1)².
constexpr Vec2 uniform_point(uint64_t key) {
  return {static_cast<uint32_t>(key) * 0x1p-32, static_cast<uint32_t>(key >> 32U) * 0x1p-32};
}

inline constexpr double golden_fraction = std::numbers::phi - 1;

/// Point `index` of a Fibonacci lattice, which covers the unit square evenly for any `count`.
/// A uniform `shift` makes estimates unbiased.
inline Vec2 lattice_point(int index, int count, Vec2 shift) {
  return {(index + shift.x) * (1.0 / count), wrap_unit(index * golden_fraction + shift.y)};
}

/// Point `index` of Roberts's R2 sequence, which is even too, but lines up with no grid or lattice.
inline Vec2 plastic_point(uint32_t index, Vec2 shift) {
  constexpr double step = 0.7548776662466927;  // One over the plastic number.
  return {wrap_unit(index * step + shift.x), wrap_unit(index * step * step + shift.y)};
}

}  // namespace lancer

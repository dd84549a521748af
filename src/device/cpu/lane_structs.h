#pragma once

#include <cstring>
#include <utility>

#include "device/cpu/lanes.h"

// Moves whole structs between memory and lanes. A `Vector3<Floats>` is laid out as a `Vec3f` is,
// with a register in place of each number, so none of this needs to know a struct's members.

namespace lancer {

template <class T, int n>
struct LaneTraits<cpu::Lanes<T, n>> {
  static constexpr int count = n;
  using Scalar = T;
  template <class U>
  using LanesOf = cpu::Lanes<U, n>;

  template <class Struct>
  HWY_INLINE static auto broadcast(const Struct& value);
};

}  // namespace lancer

namespace lancer::cpu {

template <class T>
concept ManyLanes = !PlainValue<T>;

/// What a struct's members are taken for while they are moved.
template <class Struct>
using Word = std::conditional_t<alignof(Struct) == 8, double, float>;
template <class Struct>
inline constexpr size_t word_count = sizeof(Struct) / (alignof(Struct) == 8 ? 8 : 4);
template <class Struct>
using Words = std::array<Lanes<Word<Struct>, lane_count>, word_count<Struct>>;

template <size_t count, class Visit>
HWY_INLINE void unrolled(Visit visit) {
  [&]<size_t... i>(std::index_sequence<i...>)
      __attribute__((always_inline)) { (visit(i), ...); }(std::make_index_sequence<count>());
}

/// As `std::bit_cast`, with which GCC would copy a large struct through memory.
template <class To, class From>
HWY_INLINE To reinterpreted(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  unrolled<sizeof(To) / sizeof(Floats)>([&](size_t k) __attribute__((always_inline)) {
    std::memcpy(reinterpret_cast<char*>(&to) + k * sizeof(Floats),
                reinterpret_cast<const char*>(&from) + k * sizeof(Floats), sizeof(Floats));
  });
  return to;
}

template <ManyLanes Wide, class Struct = LaneTraits<Wide>::Scalar>
HWY_INLINE Struct lane(const Wide& wide, int i) {
  std::array<Word<Struct>, word_count<Struct>> words;
  unrolled<word_count<Struct>>([&](size_t k) {
    const size_t at = (k * LaneTraits<Wide>::count + i) * sizeof words[0];
    std::memcpy(&words[k], reinterpret_cast<const char*>(&wide) + at, sizeof words[0]);
  });
  return std::bit_cast<Struct>(words);
}

template <ManyLanes Wide, class Struct = LaneTraits<Wide>::Scalar>
HWY_INLINE void set_lane(Wide& wide, int i, const std::type_identity_t<Struct>& value) {
  constexpr size_t size = sizeof(Word<Struct>);
  unrolled<word_count<Struct>>([&](size_t k) {
    std::memcpy(reinterpret_cast<char*>(&wide) + (k * lane_count + i) * size,
                reinterpret_cast<const char*>(&value) + k * size, size);
  });
}

HWY_INLINE void set_lane(Bools& mask, int i, bool value) {
  mask = (mask && Ints::iota() != i) || Ints::iota() == (value ? i : -1);
}

template <ManyLanes Wide, class Struct = LaneTraits<Wide>::Scalar>
HWY_INLINE void assign_if(Bools mask, Wide& to, const Wide& value) {
  auto words = std::bit_cast<Words<Struct>>(to);
  const auto others = std::bit_cast<Words<Struct>>(value);
  unrolled<word_count<Struct>>([&](size_t k) { words[k] = select(mask, others[k], words[k]); });
  to = std::bit_cast<Wide>(words);
}

template <class Visit>
HWY_INLINE void for_each_distinct(UInts index, Bools mask, Visit visit) {
  alignas(64) std::array<uint32_t, lane_count> values;
  index.store(values.data());
  while (any(mask)) {
    const uint32_t value = values[std::countr_zero(bits_of(mask))];
    visit(value, mask && index == value);
    mask = mask && index != value;
  }
}

namespace transposing {

using Quad = std::array<hn::Vec<Floats::Tag>, 4>;

/// Swaps rows and columns within each 128 bits.
HWY_INLINE Quad transposed(const Quad& rows) {
  constexpr Floats::Tag floats;
  constexpr Doubles::Tag pairs;
  const auto ab_low = hn::BitCast(pairs, hn::InterleaveLower(floats, rows[0], rows[1]));
  const auto ab_high = hn::BitCast(pairs, hn::InterleaveUpper(floats, rows[0], rows[1]));
  const auto cd_low = hn::BitCast(pairs, hn::InterleaveLower(floats, rows[2], rows[3]));
  const auto cd_high = hn::BitCast(pairs, hn::InterleaveUpper(floats, rows[2], rows[3]));
  return {hn::BitCast(floats, hn::InterleaveLower(pairs, ab_low, cd_low)),
          hn::BitCast(floats, hn::InterleaveUpper(pairs, ab_low, cd_low)),
          hn::BitCast(floats, hn::InterleaveLower(pairs, ab_high, cd_high)),
          hn::BitCast(floats, hn::InterleaveUpper(pairs, ab_high, cd_high))};
}

/// `count` floats from `offset` on, of every fourth address.
template <size_t count, class Tag>
HWY_INLINE hn::Vec<Tag> load_blocks(Tag tag, const float* const* addresses, size_t offset) {
  if constexpr (hn::MaxLanes(tag) > 4) {
    constexpr hn::Half<Tag> half;
    return hn::Combine(tag, load_blocks<count>(half, addresses + hn::MaxLanes(half), offset),
                       load_blocks<count>(half, addresses, offset));
  } else if constexpr (count == 2) {
    return hn::ResizeBitCast(tag, hn::LoadU(hn::Half<Tag>(), *addresses + offset));
  } else {
    return hn::LoadN(tag, *addresses + offset, count);
  }
}

template <class Tag>
HWY_INLINE void store_blocks(Tag tag, hn::Vec<Tag> blocks, float* const* addresses, size_t offset) {
  if constexpr (hn::MaxLanes(tag) > 4) {
    constexpr hn::Half<Tag> half;
    store_blocks(half, hn::LowerHalf(half, blocks), addresses, offset);
    store_blocks(half, hn::UpperHalf(half, blocks), addresses + hn::MaxLanes(half), offset);
  } else {
    hn::StoreU(blocks, tag, *addresses + offset);
  }
}

template <class Pointer, class Struct, class Index>
HWY_INLINE std::array<Pointer, lane_count> addresses_of(Struct* array, Index index) {
  alignas(64) std::array<uint32_t, lane_count> indices;
  UInts(index).store(indices.data());
  std::array<Pointer, lane_count> addresses;
  unrolled<lane_count>(
      [&](size_t i) { addresses[i] = reinterpret_cast<Pointer>(array + indices[i]); });
  return addresses;
}

}  // namespace transposing

/// Loads 16 bytes at a time and transposes them, which is several times quicker than the
/// processor's own gathers of one number each.
template <size_t length, class Element, class T>
HWY_INLINE auto gather_run(const Element* array, Lanes<T, lane_count> index) {
  using Struct = std::array<Element, length>;
  constexpr Floats::Tag floats;
  constexpr size_t count = sizeof(Struct) / sizeof(float);
  std::array<hn::Vec<Floats::Tag>, count> words;
  if constexpr (count == 1) {
    words[0] = hn::GatherIndex(floats, reinterpret_cast<const float*>(array), Ints(index).low);
  } else {
    constexpr size_t width = std::min<size_t>(count, 4);
    const auto addresses = transposing::addresses_of<const float*>(array, index);
    unrolled<(count + 3) / 4>([&](size_t block) __attribute__((always_inline)) {
      const size_t first = std::min(4 * block, count - width);
      transposing::Quad rows;
      unrolled<4>([&](size_t row) __attribute__((always_inline)) {
        rows[row] = transposing::load_blocks<width>(floats, &addresses[row], first);
      });
      const transposing::Quad columns = transposing::transposed(rows);
      unrolled<width>([&](size_t k) { words[first + k] = columns[k]; });
    });
  }
  if constexpr (alignof(Struct) == 8) {
    unrolled<count / 2>([&](size_t k) {
      const auto [low, high] = std::pair(words[2 * k], words[2 * k + 1]);
      words[2 * k] = hn::InterleaveWholeLower(floats, low, high);
      words[2 * k + 1] = hn::InterleaveWholeUpper(floats, low, high);
    });
  }
  return reinterpreted<Like<Floats, Struct>>(words);
}

template <class Struct, class T>
HWY_INLINE Like<Floats, Struct> gather(const Struct* array, Lanes<T, lane_count> index) {
  return gather_run<1>(array, index)[0];
}

/// The reverse, for structs of at least 16 bytes.
template <class Struct, class T>
HWY_INLINE void scatter(Struct* array, Lanes<T, lane_count> index,
                        const Like<Floats, Struct>& value) {
  constexpr Floats::Tag floats;
  constexpr size_t count = sizeof(Struct) / sizeof(float);
  auto words = reinterpreted<std::array<hn::Vec<Floats::Tag>, count>>(value);
  if constexpr (alignof(Struct) == 8) {
    unrolled<count / 2>([&](size_t k) {
      const auto [first, second] = std::pair(words[2 * k], words[2 * k + 1]);
      words[2 * k] = hn::ConcatEven(floats, second, first);
      words[2 * k + 1] = hn::ConcatOdd(floats, second, first);
    });
  }
  const auto addresses = transposing::addresses_of<float*>(array, index);
  unrolled<(count + 3) / 4>([&](size_t block) __attribute__((always_inline)) {
    const size_t first = std::min(4 * block, count - 4);
    const transposing::Quad rows = transposing::transposed(
        {words[first], words[first + 1], words[first + 2], words[first + 3]});
    unrolled<4>([&](size_t row) __attribute__((always_inline)) {
      transposing::store_blocks(floats, rows[row], &addresses[row], first);
    });
  });
}

}  // namespace lancer::cpu

template <class T, int n>
template <class Struct>
HWY_INLINE auto lancer::LaneTraits<lancer::cpu::Lanes<T, n>>::broadcast(const Struct& value) {
  const auto words = std::bit_cast<std::array<cpu::Word<Struct>, cpu::word_count<Struct>>>(value);
  std::array<cpu::Lanes<cpu::Word<Struct>, n>, cpu::word_count<Struct>> wide;
  cpu::unrolled<cpu::word_count<Struct>>([&](size_t k) { wide[k] = words[k]; });
  return std::bit_cast<Like<cpu::Lanes<T, n>, Struct>>(wide);
}

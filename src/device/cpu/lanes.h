#pragma once

#include <bit>

#include <hwy/highway.h>

#include "math/lanes.h"

// SIMD lanes that behave as numbers, for the templates of math/lanes.h. Only files that are
// compiled once for each instruction set may include this.

namespace lancer::cpu {

namespace hn = hwy::HWY_NAMESPACE;

/// The floats in one register.
inline constexpr int lane_count = static_cast<int>(hn::MaxLanes(hn::ScalableTag<float>()));

template <int n>
class LaneMask {
 public:
  using Tag = hn::FixedTag<float, n>;

  LaneMask() = default;
  HWY_INLINE LaneMask(bool value) : raw(hn::SetMask(Tag(), value)) {}
  HWY_INLINE explicit LaneMask(hn::Mask<Tag> mask) : raw(mask) {}
  HWY_INLINE static LaneMask first(int count) { return LaneMask(hn::FirstN(Tag(), count)); }

  HWY_INLINE friend LaneMask operator!(LaneMask a) { return LaneMask(hn::Not(a.raw)); }
  HWY_INLINE friend LaneMask operator&&(LaneMask a, LaneMask b) {
    return LaneMask(hn::And(a.raw, b.raw));
  }
  HWY_INLINE friend LaneMask operator||(LaneMask a, LaneMask b) {
    return LaneMask(hn::Or(a.raw, b.raw));
  }
  HWY_INLINE friend LaneMask operator!=(LaneMask a, LaneMask b) {
    return LaneMask(hn::Xor(a.raw, b.raw));
  }
  HWY_INLINE friend LaneMask operator==(LaneMask a, LaneMask b) { return !(a != b); }

  HWY_INLINE friend bool any(LaneMask a) { return !hn::AllFalse(Tag(), a.raw); }
  HWY_INLINE friend bool all(LaneMask a) { return hn::AllTrue(Tag(), a.raw); }
  HWY_INLINE friend int count_of(LaneMask a) { return hn::CountTrue(Tag(), a.raw); }
  HWY_INLINE friend uint32_t bits_of(LaneMask a) { return hn::BitsFromMask(Tag(), a.raw); }
  HWY_INLINE friend bool lane(LaneMask a, int i) { return (bits_of(a) >> i & 1U) != 0; }

  hn::Mask<Tag> raw;
};

/// `n` numbers. Doubles take two registers, so that all types have the same lanes and masks.
template <class T, int n>
class Lanes {
  static constexpr bool is_split = sizeof(T) == 8;
  static constexpr int half = n / 2;
  struct Nothing {};

 public:
  using Tag = hn::FixedTag<T, is_split ? half : n>;
  using Register = hn::Vec<Tag>;
  using Bool = LaneMask<n>;

  Lanes() = default;
  HWY_INLINE Lanes(Number auto value) : low(hn::Set(Tag(), static_cast<T>(value))) {
    if constexpr (is_split) high = low;
  }
  HWY_INLINE explicit Lanes(Register only) : low(only) {}
  HWY_INLINE Lanes(Register first, Register second) : low(first), high(second) {}

  /// As `static_cast`. Unsigned numbers must be under 2³¹ to become floats.
  template <class From>
  HWY_INLINE explicit Lanes(Lanes<From, n> from) {
    using Narrow = hn::FixedTag<std::conditional_t<is_split, From, T>, half>;
    if constexpr (std::is_integral_v<T> && std::is_integral_v<From>) {
      low = hn::BitCast(Tag(), from.low);
    } else if constexpr (std::is_unsigned_v<T> || std::is_unsigned_v<From>) {
      *this = Lanes(Lanes<int32_t, n>(from));
    } else if constexpr (is_split) {
      low = hn::PromoteTo(Tag(), hn::LowerHalf(Narrow(), from.low));
      high = hn::PromoteTo(Tag(), hn::UpperHalf(Narrow(), from.low));
    } else if constexpr (sizeof(From) == 8) {
      low = hn::Combine(Tag(), hn::DemoteTo(Narrow(), from.high), hn::DemoteTo(Narrow(), from.low));
    } else if constexpr (std::is_integral_v<T>) {
      low = hn::ConvertInRangeTo(Tag(), from.low);
    } else {
      low = hn::ConvertTo(Tag(), from.low);
    }
  }

  HWY_INLINE static Lanes load(const T* from) {
    Lanes result;
    result.low = hn::LoadU(Tag(), from);
    if constexpr (is_split) result.high = hn::LoadU(Tag(), from + half);
    return result;
  }
  HWY_INLINE void store(T* to) const {
    hn::StoreU(low, Tag(), to);
    if constexpr (is_split) hn::StoreU(high, Tag(), to + half);
  }
  /// Stores the chosen lanes side by side. It may write over `n` places.
  HWY_INLINE void compress(Bool chosen, T* to) const {
    hn::StoreU(hn::Compress(low, low_mask(chosen)), Tag(), to);
    if constexpr (is_split) {
      hn::StoreU(hn::Compress(high, high_mask(chosen)), Tag(),
                 to + hn::CountTrue(Tag(), low_mask(chosen)));
    }
  }
  HWY_INLINE static Lanes iota() { return Lanes(hn::Iota(Tag(), 0)); }

// Each applies an expression of the registers `x` and `y` to both halves.
#define LANCER_EACH_HALF(expression)                          \
  const auto on = [](Register x, [[maybe_unused]] Register y) \
                      __attribute__((always_inline)) { return expression; }
#define LANCER_BINARY(name, expression)                  \
  HWY_INLINE friend Lanes name(Lanes a, Lanes b) {       \
    LANCER_EACH_HALF(expression);                        \
    a.low = on(a.low, b.low);                            \
    if constexpr (is_split) a.high = on(a.high, b.high); \
    return a;                                            \
  }
#define LANCER_UNARY(name, expression)                   \
  HWY_INLINE friend Lanes name(Lanes a) {                \
    LANCER_EACH_HALF(expression);                        \
    a.low = on(a.low, a.low);                            \
    if constexpr (is_split) a.high = on(a.high, a.high); \
    return a;                                            \
  }
#define LANCER_COMPARISON(name, expression)                                                \
  HWY_INLINE friend Bool name(Lanes a, Lanes b) {                                          \
    LANCER_EACH_HALF(expression);                                                          \
    if constexpr (is_split) {                                                              \
      return Bool(hn::OrderedDemote2MasksTo(typename Bool::Tag(), Tag(), on(a.low, b.low), \
                                            on(a.high, b.high)));                          \
    } else {                                                                               \
      return Bool(hn::RebindMask(typename Bool::Tag(), on(a.low, b.low)));                 \
    }                                                                                      \
  }
  LANCER_BINARY(operator+, hn::Add(x, y))
  LANCER_BINARY(operator-, hn::Sub(x, y))
  LANCER_BINARY(operator*, hn::Mul(x, y))
  LANCER_BINARY(operator/, hn::Div(x, y))
  LANCER_BINARY(operator&, hn::And(x, y))
  LANCER_BINARY(operator|, hn::Or(x, y))
  LANCER_BINARY(operator^, hn::Xor(x, y))
  LANCER_BINARY(min, hn::Min(y, x))
  LANCER_BINARY(max, hn::Max(y, x))
  LANCER_BINARY(copysign, hn::CopySign(x, y))
  LANCER_UNARY(operator-, hn::Neg(x))
  LANCER_UNARY(abs, hn::Abs(x))
  LANCER_UNARY(sqrt, hn::Sqrt(x))
  LANCER_UNARY(floor, hn::Floor(x))
  LANCER_COMPARISON(operator<, hn::Lt(x, y))
  LANCER_COMPARISON(operator>, hn::Gt(x, y))
  LANCER_COMPARISON(operator<=, hn::Le(x, y))
  LANCER_COMPARISON(operator>=, hn::Ge(x, y))
  LANCER_COMPARISON(operator==, hn::Eq(x, y))
  LANCER_COMPARISON(operator!=, hn::Ne(x, y))
#undef LANCER_EACH_HALF
#undef LANCER_BINARY
#undef LANCER_UNARY
#undef LANCER_COMPARISON

  HWY_INLINE friend Lanes& operator+=(Lanes& a, Lanes b) { return a = a + b; }
  HWY_INLINE friend Lanes& operator-=(Lanes& a, Lanes b) { return a = a - b; }
  HWY_INLINE friend Lanes& operator*=(Lanes& a, Lanes b) { return a = a * b; }
  HWY_INLINE friend Lanes operator<<(Lanes a, int bits) {
    return Lanes(hn::ShiftLeftSame(a.low, bits));
  }
  HWY_INLINE friend Lanes operator>>(Lanes a, int bits) {
    return Lanes(hn::ShiftRightSame(a.low, bits));
  }

  HWY_INLINE friend Lanes select(Bool condition, Lanes a, Lanes b) {
    a.low = hn::IfThenElse(low_mask(condition), a.low, b.low);
    if constexpr (is_split) a.high = hn::IfThenElse(high_mask(condition), a.high, b.high);
    return a;
  }
  HWY_INLINE friend T min_lane(Lanes a) {
    if constexpr (is_split) a.low = hn::Min(a.low, a.high);
    return hn::ReduceMin(Tag(), a.low);
  }
  HWY_INLINE friend T max_lane(Lanes a) {
    if constexpr (is_split) a.low = hn::Max(a.low, a.high);
    return hn::ReduceMax(Tag(), a.low);
  }

  Register low;
  [[no_unique_address]] std::conditional_t<is_split, Register, Nothing> high;

 private:
  using HalfTag = hn::FixedTag<float, half>;

  HWY_INLINE static hn::Mask<Tag> low_mask(Bool mask) {
    if constexpr (is_split) {
      return hn::PromoteMaskTo(Tag(), HalfTag(), hn::LowerHalfOfMask(HalfTag(), mask.raw));
    } else {
      return hn::RebindMask(Tag(), mask.raw);
    }
  }
  HWY_INLINE static hn::Mask<Tag> high_mask(Bool mask) {
    return hn::PromoteMaskTo(Tag(), HalfTag(), hn::UpperHalfOfMask(HalfTag(), mask.raw));
  }
};

using Floats = Lanes<float, lane_count>;
using Doubles = Lanes<double, lane_count>;
using Ints = Lanes<int32_t, lane_count>;
using UInts = Lanes<uint32_t, lane_count>;
using Bools = LaneMask<lane_count>;

template <class Visit>
HWY_INLINE void for_each_bit(uint32_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

template <class Visit>
HWY_INLINE void for_each_lane(Bools mask, Visit visit) {
  for_each_bit(bits_of(mask), visit);
}

}  // namespace lancer::cpu

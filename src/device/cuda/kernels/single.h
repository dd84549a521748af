#pragma once

#include <bit>
#include <cmath>
#include <utility>

#include "math/lanes.h"
#include "math/vector.h"

// The kernel's formulas for one path, with floats where they ask for doubles. Most cards run
// doubles 64 times slower. To the kernel this is one more type of lanes (math/lanes.h), so its
// literals become floats as they are compiled.

namespace lancer::cuda {

/// With integers, since a conversion is as slow as any other work on doubles.
constexpr float narrowed(double value) {
  const auto bits = std::bit_cast<uint64_t>(value);
  const auto rounded = static_cast<int64_t>(((bits << 1U >> 1U) + (1U << 28U)) >> 29U);
  const int64_t rebased = rounded - (int64_t{1023 - 127} << 23U);
  const auto magnitude = static_cast<uint32_t>(clamp<int64_t>(rebased, 0, 0x7f800000));
  return std::bit_cast<float>(static_cast<uint32_t>(bits >> 63U) << 31U | magnitude);
}

/// A `T`, in single precision if that is `double`.
template <class T>
struct Single {
  using Stored = std::conditional_t<std::is_same_v<T, double>, float, T>;

  Single() = default;
  constexpr Single(Number auto number) : value(stored(number)) {}
  template <class From>
  constexpr explicit Single(Single<From> from) : value(static_cast<Stored>(from.value)) {}

  friend constexpr Single operator+(Single a, Single b) { return a.value + b.value; }
  friend constexpr Single operator-(Single a, Single b) { return a.value - b.value; }
  friend constexpr Single operator*(Single a, Single b) { return a.value * b.value; }
  friend constexpr Single operator/(Single a, Single b) { return a.value / b.value; }
  friend constexpr Single operator&(Single a, Single b) { return a.value & b.value; }
  friend constexpr Single operator|(Single a, Single b) { return a.value | b.value; }
  friend constexpr Single operator^(Single a, Single b) { return a.value ^ b.value; }
  friend constexpr Single operator<<(Single a, int bits) { return a.value << bits; }
  friend constexpr Single operator>>(Single a, int bits) { return a.value >> bits; }
  friend constexpr Single operator-(Single a) { return -a.value; }
  friend constexpr Single& operator+=(Single& a, Single b) { return a = a + b; }
  friend constexpr Single& operator-=(Single& a, Single b) { return a = a - b; }
  friend constexpr Single& operator*=(Single& a, Single b) { return a = a * b; }

  friend constexpr bool operator==(Single a, Single b) { return a.value == b.value; }
  friend constexpr bool operator<(Single a, Single b) { return a.value < b.value; }
  friend constexpr bool operator>(Single a, Single b) { return a.value > b.value; }
  friend constexpr bool operator<=(Single a, Single b) { return a.value <= b.value; }
  friend constexpr bool operator>=(Single a, Single b) { return a.value >= b.value; }

  friend constexpr Single select(bool condition, Single a, Single b) { return condition ? a : b; }
  friend constexpr Single min(Single a, Single b) { return lancer::min(a.value, b.value); }
  friend constexpr Single max(Single a, Single b) { return lancer::max(a.value, b.value); }
  friend Single copysign(Single a, Single b) { return std::copysign(a.value, b.value); }
  friend Single abs(Single a) { return std::abs(a.value); }
  friend Single sqrt(Single a) { return std::sqrt(a.value); }
  friend Single floor(Single a) { return std::floor(a.value); }

  Stored value;

 private:
  template <class From>
  static constexpr Stored stored(From number) {
    if constexpr (std::is_same_v<From, double> && std::is_same_v<Stored, float>) {
      return narrowed(number);
    } else {
      return static_cast<Stored>(number);
    }
  }
};

/// By Kahan's difference of products. Otherwise a sliver's normal would have few digits left.
inline Vector3<Single<double>> cross(Vector3<Single<double>> a, Vector3<Single<double>> b) {
  const auto difference = [](auto p, auto q, auto r, auto s) {
    const float product = r.value * s.value;
    return std::fma(p.value, q.value, -product) + std::fma(-r.value, s.value, product);
  };
  return {difference(a.y, b.z, a.z, b.y), difference(a.z, b.x, a.x, b.z),
          difference(a.x, b.y, a.y, b.x)};
}

/// For a struct whose members are all doubles, or all of four bytes.
template <class To, class From, class Convert>
constexpr To with_each_member(const From& from, Convert convert) {
  if constexpr (sizeof(To) == sizeof(From)) {
    return std::bit_cast<To>(from);
  } else {
    using Member = std::conditional_t<(sizeof(From) > sizeof(To)), double, float>;
    constexpr size_t count = std::min(sizeof(From), sizeof(To)) / sizeof(float);
    const auto members = std::bit_cast<std::array<Member, count>>(from);
    return [&]<size_t... i>(std::index_sequence<i...>) {
      return std::bit_cast<To>(std::array{convert(members[i])...});
    }(std::make_index_sequence<count>());
  }
}

}  // namespace lancer::cuda

template <class T>
struct lancer::LaneTraits<lancer::cuda::Single<T>> {
  static constexpr int count = 1;
  using Scalar = T;
  template <class U>
  using LanesOf = cuda::Single<U>;

  template <class Struct>
  static constexpr auto broadcast(const Struct& value) {
    return cuda::with_each_member<Like<cuda::Single<T>, Struct>>(
        value, [](auto member) { return cuda::narrowed(member); });
  }
};

namespace lancer::cuda {

using lancer::gather, lancer::lane;  // NOLINT(misc-unused-using-decls)

template <class Singles, class Struct = LaneTraits<Singles>::Scalar>
  requires(!PlainValue<Singles>)
constexpr Struct lane(const Singles& singles, int /*lane*/) {
  return with_each_member<Struct>(singles, [](auto member) { return double{member}; });
}

template <class Singles, class Struct = LaneTraits<Singles>::Scalar>
  requires(!PlainValue<Singles>)
constexpr void set_lane(Singles& singles, int /*lane*/, const std::type_identity_t<Struct>& value) {
  singles = broadcast<Singles>(value);
}

template <class Visit>
constexpr void for_each_distinct(Single<uint32_t> index, bool mask, Visit visit) {
  if (mask) visit(index.value, true);
}

template <class Struct, class T>
constexpr auto gather(const Struct* array, Single<T> index) {
  return broadcast<Single<T>>(array[index.value]);
}

}  // namespace lancer::cuda

#pragma once

#include <array>
#include <cstdint>

#include "math/scalar.h"

// The kernel's formulas are templates over `Float` or `Real`. These are plain numbers when one path
// is traced, as on a GPU, and SIMD lanes with one path each on a CPU (device/cpu/lanes.h). Such
// code cannot branch on a value: it uses `select`, and skips work with `if (any(mask))`.
//
// Here is the rest of what it may use, for plain numbers. What one lane gets must never depend on
// the others, or a picture would depend on how its paths were grouped.

namespace lancer {

template <class T>
struct LaneTraits {
  static constexpr int count = 1;
  using Scalar = T;
  template <class U>
  using LanesOf = U;
};

/// A struct such as `Vector3<Float>` has as many lanes as its members. To be gathered, or read by
/// lane, they must all be numbers of one size.
template <template <class> class Struct, class T>
struct LaneTraits<Struct<T>> : LaneTraits<T> {
  using Scalar = Struct<typename LaneTraits<T>::Scalar>;
};

template <class T, size_t size>
struct LaneTraits<std::array<T, size>> : LaneTraits<T> {
  using Scalar = std::array<typename LaneTraits<T>::Scalar, size>;
};

template <class T>
concept PlainValue = std::is_same_v<typename LaneTraits<T>::Scalar, T>;

template <class Model, class T>
struct Rebind {
  using Type = LaneTraits<Model>::template LanesOf<T>;
};
template <class Model, template <class> class Struct, class T>
struct Rebind<Model, Struct<T>> {
  using Type = Struct<typename Rebind<Model, T>::Type>;
};
template <class Model, class T, size_t size>
struct Rebind<Model, std::array<T, size>> {
  using Type = std::array<typename Rebind<Model, T>::Type, size>;
};

/// A `T` for each lane of `Model`.
template <class Model, class T>
using Like = Rebind<Model, T>::Type;

/// Positions need more digits than shading does.
template <class Model>
using RealOf = Like<Model, double>;
template <class Model>
using FloatOf = Like<Model, float>;
template <class Model>
using IntOf = Like<Model, int32_t>;
template <class Model>
using UIntOf = Like<Model, uint32_t>;

/// Also of a `Real` that a GPU keeps in floats (device/cuda/kernels/single.h).
template <class T>
inline constexpr bool is_single_precision = sizeof(T) == sizeof(FloatOf<T>);

constexpr bool any(bool mask) { return mask; }
constexpr bool all(bool mask) { return mask; }

template <class T>
constexpr T clamp(T x, std::type_identity_t<T> low, std::type_identity_t<T> high) {
  return min(max(x, low), high);
}

template <PlainValue T>
constexpr T lane(const T& value, int /*lane*/) {
  return value;
}
template <PlainValue T>
constexpr void set_lane(T& lanes, int /*lane*/, const T& value) {
  lanes = value;
}

/// Where `mask` holds, for any struct that can be read by lane.
template <class T>
constexpr void assign_if(bool mask, T& to, const T& value) {
  if (mask) to = value;
}

/// The same value in every lane of `Model`.
template <class Model, class T>
constexpr Like<Model, T> broadcast(const T& value) {
  if constexpr (PlainValue<Model>) {
    return value;
  } else {
    return LaneTraits<Model>::broadcast(value);
  }
}

/// `array[index]`. Every lane's index must be valid.
template <class T, Number Index>
constexpr T gather(const T* array, Index index) {
  return array[index];
}

/// `array[index]` and the one after it.
template <class T, class Index>
auto gather_pair(const T* array, Index index) {
  if constexpr (LaneTraits<Index>::count == 1) {
    return std::array{gather(array, index), gather(array, index + 1)};
  } else {
    return gather_run<2>(array, index);
  }
}

/// Calls `visit(lane)` where `mask` holds, for work that is too rare or too uneven to vectorise.
template <class Visit>
constexpr void for_each_lane(bool mask, Visit visit) {
  if (mask) visit(0);
}

/// Calls `visit(value, lanes that have it)` once for each value of `index` where `mask` holds.
/// Paths are sorted so that there are few, and `visit` can then branch on what the value names.
template <class Visit>
constexpr void for_each_distinct(uint32_t index, bool mask, Visit visit) {
  if (mask) visit(index, true);
}

/// `find(index)` in each lane.
template <class UInt, class Find>
auto look_up_each(UInt index, Find find) {
  if constexpr (LaneTraits<UInt>::count == 1) {
    return broadcast<UInt>(find(lane(index, 0)));
  } else {
    auto found = broadcast<UInt>(find(lane(index, 0)));
    for_each_distinct(index, index != lane(index, 0), [&](uint32_t value, Mask<UInt> has_it) {
      assign_if(has_it, found, broadcast<UInt>(find(value)));
    });
    return found;
  }
}

}  // namespace lancer

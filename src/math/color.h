#pragma once

#include <algorithm>
#include <cmath>

#include "math/vector.h"

namespace lancer {

/// Linear RGB. `T` is `float`, or SIMD lanes of it.
template <class T>
struct Spectrum {
  T r = 0, g = 0, b = 0;

  friend constexpr Spectrum operator+(Spectrum x, Spectrum y) {
    return {x.r + y.r, x.g + y.g, x.b + y.b};
  }
  friend constexpr Spectrum operator-(Spectrum x, Spectrum y) {
    return {x.r - y.r, x.g - y.g, x.b - y.b};
  }
  friend constexpr Spectrum operator*(Spectrum x, Spectrum y) {
    return {x.r * y.r, x.g * y.g, x.b * y.b};
  }
  friend constexpr Spectrum operator*(T s, Spectrum x) { return {s * x.r, s * x.g, s * x.b}; }
  friend constexpr Spectrum& operator+=(Spectrum& x, Spectrum y) { return x = x + y; }
  friend constexpr Spectrum& operator*=(Spectrum& x, Spectrum y) { return x = x * y; }
  friend constexpr Spectrum select(Mask<T> condition, Spectrum x, Spectrum y) {
    return {select(condition, x.r, y.r), select(condition, x.g, y.g), select(condition, x.b, y.b)};
  }
  friend bool operator==(const Spectrum&, const Spectrum&) = default;
};

template <class T>
struct SpectrumAlpha {
  Spectrum<T> rgb;
  T alpha = 0;
  friend bool operator==(const SpectrumAlpha&, const SpectrumAlpha&) = default;
};

using Rgb = Spectrum<float>;
using Rgba = SpectrumAlpha<float>;

template <class To, class From>
constexpr Spectrum<To> cast(Spectrum<From> color) {
  return {static_cast<To>(color.r), static_cast<To>(color.g), static_cast<To>(color.b)};
}

template <class T = float>
constexpr Spectrum<T> grey(std::type_identity_t<T> level) {
  return {level, level, level};
}
inline constexpr Rgb black = grey(0);
inline constexpr Rgb white = grey(1);

template <class T = float>
constexpr Spectrum<T> mix(Spectrum<T> from, Spectrum<T> to, std::type_identity_t<T> share) {
  return from + share * (to - from);
}
template <class T = float>
constexpr SpectrumAlpha<T> mix(SpectrumAlpha<T> from, SpectrumAlpha<T> to,
                               std::type_identity_t<T> share) {
  return {mix(from.rgb, to.rgb, share), from.alpha + share * (to.alpha - from.alpha)};
}

template <class T = float>
constexpr Spectrum<T> min(Spectrum<T> a, Spectrum<T> b) {
  return {min(a.r, b.r), min(a.g, b.g), min(a.b, b.b)};
}
template <class T = float>
constexpr Spectrum<T> max(Spectrum<T> a, Spectrum<T> b) {
  return {max(a.r, b.r), max(a.g, b.g), max(a.b, b.b)};
}
template <class T = float>
constexpr T max_component(Spectrum<T> a) {
  return max(max(a.r, a.g), a.b);
}
template <class T = float>
constexpr T average(Spectrum<T> a) {
  return (a.r + a.g + a.b) * (1.0F / 3);
}
constexpr bool is_black(Rgb a) { return a == black; }

constexpr Vec3 to_vec3(Rgb a) { return {a.r, a.g, a.b}; }
constexpr Rgb to_rgb(Vec3 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

inline float srgb_from_linear(float x) {
  return x <= 0.0031308F ? 12.92F * x : 1.055F * std::pow(x, 1 / 2.4F) - 0.055F;
}
inline float linear_from_srgb(float x) {
  return x <= 0.04045F ? x / 12.92F : std::pow((x + 0.055F) / 1.055F, 2.4F);
}

/// Out of line, since each read of a texel has a branch to it.
[[gnu::noinline]] inline Rgb linear_from_srgb(Rgb color) {
  return {linear_from_srgb(color.r), linear_from_srgb(color.g), linear_from_srgb(color.b)};
}
inline Rgb srgb_from_linear(Rgb color) {
  return {srgb_from_linear(color.r), srgb_from_linear(color.g), srgb_from_linear(color.b)};
}

}  // namespace lancer

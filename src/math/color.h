#pragma once

#include <algorithm>
#include <cmath>

#include "math/vector.h"

namespace lancer {

struct Rgb {
  float r = 0, g = 0, b = 0;
  friend bool operator==(const Rgb&, const Rgb&) = default;
};

struct Rgba {
  Rgb rgb;
  float alpha = 0;
  friend bool operator==(const Rgba&, const Rgba&) = default;
};

constexpr Rgb grey(float level) { return {level, level, level}; }
inline constexpr Rgb black = grey(0);
inline constexpr Rgb white = grey(1);

constexpr Rgb operator+(Rgb a, Rgb b) { return {a.r + b.r, a.g + b.g, a.b + b.b}; }
constexpr Rgb operator-(Rgb a, Rgb b) { return {a.r - b.r, a.g - b.g, a.b - b.b}; }
constexpr Rgb operator*(Rgb a, Rgb b) { return {a.r * b.r, a.g * b.g, a.b * b.b}; }
/// The factor is a double because most come from geometry.
constexpr Rgb operator*(double s, Rgb a) { return grey(static_cast<float>(s)) * a; }
constexpr Rgb& operator+=(Rgb& a, Rgb b) { return a = a + b; }
constexpr Rgb& operator*=(Rgb& a, Rgb b) { return a = a * b; }

constexpr Rgb mix(Rgb from, Rgb to, double share) { return from + share * (to - from); }
constexpr Rgba mix(Rgba from, Rgba to, double share) {
  return {mix(from.rgb, to.rgb, share),
          from.alpha + static_cast<float>(share) * (to.alpha - from.alpha)};
}

constexpr Rgb min(Rgb a, Rgb b) {
  return {std::min(a.r, b.r), std::min(a.g, b.g), std::min(a.b, b.b)};
}
constexpr Rgb max(Rgb a, Rgb b) {
  return {std::max(a.r, b.r), std::max(a.g, b.g), std::max(a.b, b.b)};
}
constexpr float max_component(Rgb a) { return std::max(std::max(a.r, a.g), a.b); }
constexpr float average(Rgb a) { return (a.r + a.g + a.b) * (1.0F / 3); }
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

inline Rgb linear_from_srgb(Rgb color) {
  return {linear_from_srgb(color.r), linear_from_srgb(color.g), linear_from_srgb(color.b)};
}
inline Rgb srgb_from_linear(Rgb color) {
  return {srgb_from_linear(color.r), srgb_from_linear(color.g), srgb_from_linear(color.b)};
}

}  // namespace lancer

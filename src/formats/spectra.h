#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "math/color.h"

// Lancer works in linear sRGB, so spectra become colours as they are read.

namespace lancer {

struct ColorSpace;

/// What a sampled spectrum is past its ends.
enum class Extrapolation : uint8_t { zero, nearest };
/// What of a spectrum is scaled to 1.
enum class Normalization : uint8_t { peak, luminance };

/// From pairs of a wavelength in nanometres and a value.
Vec3 xyz_of_samples(std::span<const double> pairs, Extrapolation ends);
Vec3 xyz_of_black_body(double kelvin, Normalization unit);
/// The CIE's illuminant D, or a black body where that is not defined, with a luminance of 1.
Vec3 xyz_of_daylight(double kelvin);

Rgb color_of_xyz(Vec3 xyz);
/// A flat spectrum gives a grey.
Rgb reflectance_of_xyz(Vec3 xyz);
/// A null `space` is sRGB.
Rgb color_of_rgb(Vec3 rgb, const ColorSpace* space);
/// Scales each channel so that `white_xyz` would be white.
Rgb balanced(Rgb color, Vec3 white_xyz);

constexpr float luminance(Rgb color) {
  return 0.212671F * color.r + 0.71516F * color.g + 0.072169F * color.b;
}

/// By pbrt-v4's names. The indices are those of metals and glasses.
const ColorSpace* named_color_space(std::string_view name);
std::optional<Vec3> named_illuminant(std::string_view name);
std::optional<Rgb> named_index(std::string_view name);

}  // namespace lancer

#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "formats/pbrt/version.h"
#include "math/color.h"

// Lancer works in linear sRGB, so pbrt's spectra become colours as they are read.

namespace lancer::pbrt {

struct ColorSpace;

/// From pairs of a wavelength in nanometres and a value. Past the ends, pbrt-v3 keeps the last
/// value and pbrt-v4 has 0.
Vec3 xyz_of_samples(std::span<const double> pairs, Version version);
/// pbrt-v3 scales a black body to a peak of 1, and pbrt-v4 to a luminance of 1.
Vec3 xyz_of_black_body(double kelvin, Version version);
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

/// What pbrt-v4 has built in. The indices are those of its metals and glasses.
const ColorSpace* named_color_space(std::string_view name);
std::optional<Vec3> named_illuminant(std::string_view name);
std::optional<Rgb> named_index(std::string_view name);

}  // namespace lancer::pbrt

#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "math/color.h"

// Lancer works in linear sRGB, so pbrt's spectra become colours as they are read.

namespace lancer::pbrt {

/// From pairs of a wavelength in nanometres and a value. A flat spectrum gives a grey.
Rgb color_of_samples(std::span<const double> pairs);

/// pbrt-v3 scales a black body to a peak of 1, and pbrt-v4 to a luminance of 1.
Rgb color_of_black_body(double kelvin, bool peak_is_one);

Rgb color_of_xyz(Vec3 xyz);

/// One of pbrt-v4's metals, glasses or illuminants.
std::optional<Rgb> named_spectrum(std::string_view name);

}  // namespace lancer::pbrt

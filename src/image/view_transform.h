#pragma once

#include "image/image.h"

namespace lancer {

enum class Tone : uint8_t {
  linear,   ///< No curve: the lab's classic mode, and data.
  srgb,     ///< Clips what is over 1.
  neutral,  ///< Khronos PBR Neutral, then sRGB: keeps base colours, and rolls highlights off.
};

/// How linear light becomes the values of an 8-bit image.
struct ViewTransform {
  Tone tone = Tone::linear;
  float gain = 1;
};

/// With the gain and any roll-off, but still linear.
Rgb toned(const ViewTransform& view, Rgb light);
Rgb displayed(const ViewTransform& view, Rgb light);
/// The light that is displayed as `color`, or as near to it as the curve can come.
Rgb light_shown_as(const ViewTransform& view, Rgb color);

}  // namespace lancer

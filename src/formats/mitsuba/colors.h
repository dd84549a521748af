#pragma once

#include "formats/mitsuba/element.h"
#include "math/color.h"

namespace lancer::mitsuba {

/// A flat spectrum is grey as a reflectance, and a little pink as a light.
enum class ColorUse : uint8_t { reflectance, emission };

/// Of a number, an `<rgb>`, `<srgb>`, `<blackbody>` or `<spectrum>`. It is never negative.
Rgb color_of(const Element& element, ColorUse use);

}  // namespace lancer::mitsuba

#pragma once

#include "image/read.h"

namespace lancer {

/// As it is stored, counted row by row.
inline Rgba texel_at(const Bitmap& bitmap, size_t index) {
  const auto value = [&](size_t channel) {
    return bitmap.bytes.empty() ? bitmap.floats[4 * index + channel]
                                : static_cast<float>(bitmap.bytes[4 * index + channel]) / 255;
  };
  return {{value(0), value(1), value(2)}, value(3)};
}

/// Rounds a colour to three bytes.
inline void store_bytes(Rgb color, uint8_t* bytes) {
  for (const double value : {color.r, color.g, color.b})
    *bytes++ = value > 0 ? std::lround(255 * std::min(value, 1.0)) : 0;
}

/// Whether its alpha is under 1 anywhere.
bool has_holes(const Bitmap& bitmap);

}  // namespace lancer

#pragma once

#include <functional>
#include <optional>

#include "formats/pbrt/version.h"
#include "image/read.h"

// What pbrt does to a texel as it looks it up, done once to the whole image. These throw `Error`
// if the result is too large.

namespace lancer::pbrt {

/// An opaque image of linear values, from the stored ones.
Bitmap baked(const Bitmap& bitmap, const std::function<Rgb(Rgb)>& value_of);

Rgb mean_of(const Bitmap& bitmap, bool is_srgb);

/// The image that a float texture shows: pbrt-v3 takes the luminance, and pbrt-v4 the alpha if
/// there is any. Absent if the mean of red, green and blue already is that.
std::optional<Bitmap> as_float_texture(const Bitmap& bitmap, Version version);

/// One texel wider on each side.
Bitmap with_black_border(const Bitmap& bitmap);

/// From pbrt-v4's square image of all directions to pbrt-v3's, where u is the longitude from +X.
Bitmap to_latitude_longitude(const Bitmap& square_map);

/// On a surface that faces +Z, from such an image.
double illuminance_from(const Bitmap& sky);

}  // namespace lancer::pbrt

#pragma once

#include <array>
#include <functional>
#include <optional>

#include "image/read.h"

// What other renderers do to a texel as they look it up, done once to the whole image. These throw
// `Error` if the result is too large.

namespace lancer {

/// An opaque image of linear values, from the stored ones.
Bitmap baked(const Bitmap& bitmap, const std::function<Rgb(Rgb)>& value_of);

/// The same from the index of each texel, counted row by row.
Bitmap baked(ImageSize size, const std::function<Rgb(size_t)>& value_at);

/// Of linear values, row by row.
Bitmap two_by_two(const std::array<Rgb, 4>& texels);

Rgb mean_of(const Bitmap& bitmap, bool is_srgb);

/// Whether it is opaque, and has no colour anywhere.
bool is_plain_grey(const Bitmap& bitmap);

/// The image that a float texture of pbrt shows: pbrt-v3 takes the luminance, and pbrt-v4 the alpha
/// if there is any. Absent if the mean of red, green and blue already is that.
std::optional<Bitmap> as_float_texture(const Bitmap& bitmap, bool is_v3);

/// One texel wider on each side.
Bitmap with_black_border(const Bitmap& bitmap);

/// From pbrt-v4's square image of all directions to pbrt-v3's, where u is the longitude from +X.
Bitmap to_latitude_longitude(const Bitmap& square_map);

/// On a surface that faces +Z, from such an image.
double illuminance_from(const Bitmap& sky);

}  // namespace lancer

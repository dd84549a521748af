#pragma once

#include <array>
#include <functional>

#include "image/texture_image.h"

// What other renderers do to a texel as they look it up, done once to the whole image. These throw
// `Error` if the result is too large.

namespace lancer {

/// An opaque image of linear values, from the stored ones.
Bitmap baked(const Bitmap& bitmap, const std::function<Rgb(Rgb)>& value_of);

/// The same where they are the stored ones to this power.
Bitmap with_gamma(const Bitmap& bitmap, double gamma);

/// Of linear values, row by row.
Bitmap two_by_two(const std::array<Rgb, 4>& texels);

Rgba mean_of(const TextureImage& image, bool is_srgb);

/// Whether it is opaque, and has no colour anywhere.
bool is_plain_grey(const Bitmap& bitmap);

/// From pbrt-v4's square image of all directions to pbrt-v3's, where u is the longitude from +X.
Bitmap to_latitude_longitude(const Bitmap& square_map);

/// On a surface that faces +Z, from such an image.
double illuminance_from(const Bitmap& sky);

}  // namespace lancer

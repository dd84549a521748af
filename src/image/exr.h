#pragma once

#include <OpenImageIO/imageio.h>

#include "image/read.h"

// What an EXR's header says of its pixels.

namespace lancer {

/// 0 for what is not a number, and the largest half for a value that overflowed one.
float made_finite(float value);

/// From the file's primaries and white, if it gives any. Throws `Error` if they span no colours.
void convert_to_rec709(const OIIO::ImageSpec& spec, Bitmap& bitmap);

/// Whether the data window is not the display window.
bool is_windowed(const OIIO::ImageSpec& spec);

/// From the data window. What lies outside that is black, and clear if there is an alpha.
void fit_to_display_window(const OIIO::ImageSpec& spec, Bitmap& bitmap);

}  // namespace lancer

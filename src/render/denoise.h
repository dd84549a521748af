#pragma once

#include "render/film.h"

namespace lancer::render {

enum class Care : uint8_t { quick, full };

/// The film's picture, cleaned by Open Image Denoise. With `keeps_seen`, what the camera sees
/// directly is left exactly as it is. The picture is of no use if `progress` stops the work. Throws
/// `Error` if the library fails.
Image denoised(const Film& film, bool keeps_seen, Care care, Progress progress);

/// A generous guess, for leaving room in a time limit.
double denoising_seconds(ImageSize size);

}  // namespace lancer::render

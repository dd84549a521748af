#pragma once

#include "render/film.h"
#include "render/setup.h"

namespace lancer::render {

enum class Care : uint8_t { quick, full };

/// The film's picture, cleaned by Open Image Denoise. What the camera sees directly has no noise,
/// and is kept exactly unless a lens blurs it. The picture is of no use if `progress` stops the
/// work. Throws `Error` if the library fails.
Image denoised(const Film& film, const Setup& setup, Care care, Progress progress);

/// A generous guess, for leaving room in a time limit.
double denoising_seconds(ImageSize size);

}  // namespace lancer::render

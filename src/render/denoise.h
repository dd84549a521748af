#pragma once

#include "render/film.h"

namespace lancer::render {

/// The film's picture, cleaned by Open Image Denoise. Unless `blurs_emitters`, as a lens does, what
/// the camera sees directly has no noise, and is kept exactly. Throws `Error` if the library fails.
Image denoised(const Film& film, bool blurs_emitters);

/// A generous guess, for leaving room in a time limit.
double denoising_seconds(ImageSize size);

}  // namespace lancer::render

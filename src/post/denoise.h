#pragma once

#include "render/film.h"
#include "render/progress.h"
#include "render/setup.h"

namespace lancer::post {

enum class DenoiseQuality : uint8_t { fast, high };

/// Whether what the camera sees directly needs no denoising. A lens or a medium makes it noisy, and
/// against the studio's backdrop there are too few samples for edges to be left as they are.
inline bool can_keep_seen(const render::Setup& setup) {
  const kernel::Scene& scene = setup.scene();
  return scene.camera.lens_radius == 0 && scene.media.empty() && !scene.hides_environments;
}

/// The film's picture, cleaned by Open Image Denoise. With `keeps_seen`, what the camera sees
/// directly is left exactly as it is. The picture is of no use if `progress` stops the work. Throws
/// `Error` if the library fails.
Image denoised(const render::Film& film, bool keeps_seen, DenoiseQuality quality,
               const render::Progress& progress);

/// A generous guess, for leaving room in a time limit.
double denoising_seconds(ImageSize size);

}  // namespace lancer::post

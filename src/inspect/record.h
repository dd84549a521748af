#pragma once

#include "inspect/report.h"
#include "render/progress.h"
#include "render/setup.h"

namespace lancer::inspect {

struct PixelQuery {
  int x = 0, y = 0;
  /// In path mode, how many samples a picture gave it, if that is known.
  std::optional<uint32_t> samples;
  /// Whether a number of samples was asked for. If not, only the first few are recorded where the
  /// rest would be slow.
  bool wants_all = false;
};

/// Renders a pixel again with the observer that records, and names what its rays met. `setup`
/// was made from `description`, which was read from `source` and is posed for its frame.
/// Throws `Error` if the pixel is outside the image, or has too many samples to list.
Report record_pixel(const render::Setup& setup, const scene::Description& description,
                    const Source& source, const PixelQuery& query,
                    const render::Progress& progress = {});

}  // namespace lancer::inspect

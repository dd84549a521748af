#pragma once

#include "kernel/camera.h"

namespace lancer::compile {

/// `box` is one pixel wide, `tent` two, `gaussian` and `blackman_harris` three.
enum class FilterKind : uint8_t { box, tent, gaussian, blackman_harris };

kernel::PixelFilter tabulate_filter(FilterKind kind);

}  // namespace lancer::compile

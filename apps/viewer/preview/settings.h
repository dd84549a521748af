#pragma once

#include <cstdint>

namespace lancer::viewer {

/// Where lighting is computed: once a facet, at each vertex, or at each pixel.
enum class Interpolation : uint8_t { flat, gouraud, per_pixel };

struct PreviewSettings {
  Interpolation interpolation = Interpolation::gouraud;
  int tessellation = 16;  ///< Facets along a side, or around half a turn.
  bool planar_shadows = true;
};

}  // namespace lancer::viewer

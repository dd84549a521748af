#pragma once

#include <cstdint>

#include "kinds/kinds.h"
#include "math/color.h"
#include "math/scalar.h"

namespace lancer::kernel {

struct Fog {
  FogKind kind = FogKind::off;
  Rgb color;
  double start = 0, end = 1, density = 1;
};

/// OpenGL's fog factor: the share of a surface's own colour that is left at this distance.
inline double clarity(const Fog& fog, double distance) {
  switch (fog.kind) {
    case FogKind::linear:
      return std::clamp((fog.end - distance) / (fog.end - fog.start), 0.0, 1.0);
    case FogKind::exp:
      return std::exp(-fog.density * distance);
    case FogKind::exp2:
      return std::exp(-square(fog.density * distance));
    default:
      return 1;
  }
}

}  // namespace lancer::kernel

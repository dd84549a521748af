#pragma once

#include "kernel/camera.h"

namespace lancer::kernel {

/// The steps of the lab, each adding to the last, and then views of data.
enum class Shading : uint8_t {
  flat,
  diffuse,
  phong,
  shadows,
  mirrors,
  textures,
  normals,
  uv,
  depth
};

struct ClassicSettings {
  Shading shading = Shading::textures;
  int depth = 8;  ///< The most surfaces that are lit along a chain of rays.
  /// If not, a bright ray goes through a model's glass for free, or a stack of panes would be
  /// black.
  bool glass_spends_depth = true;
  uint32_t samples = 1;
  uint32_t grid_side = 1;       ///< 0 if `samples` is not a square.
  uint32_t shadow_samples = 0;  ///< For every spherical light; 0 leaves it to each.
  uint64_t seed = 0;
  /// A ray that counts for less is not traced. Otherwise each level of glass doubles the work.
  float min_weight = 0;
  PixelFilter filter;

  constexpr bool shows(Shading step) const {
    return shading >= step && shading <= Shading::textures;
  }
};

}  // namespace lancer::kernel

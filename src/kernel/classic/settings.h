#pragma once

#include "kernel/camera.h"
#include "math/random.h"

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
  uint32_t samples = 1;
  uint32_t grid_side = 1;       ///< 0 if `samples` is not a square.
  uint32_t shadow_samples = 0;  ///< For every spherical light; 0 leaves it to each.
  uint64_t seed = 0;
  /// A ray that counts for less is not traced. Otherwise each level of glass doubles the work.
  float least_weight = 0;
  PixelFilter filter;

  constexpr bool shows(Shading step) const {
    return shading >= step && shading <= Shading::textures;
  }
};

/// A square number of samples is the lab's regular grid of cell centres; any other is a lattice.
inline Ray classic_camera_ray(const Camera& camera, const ClassicSettings& settings,
                              const PixelSample& sample) {
  Vec2 on_image{sample.x + 0.5, sample.y + 0.5};
  if (settings.samples > 1) {
    const uint32_t side = settings.grid_side;
    const uint32_t row = side == 0 ? 0 : sample.index / side;
    const Vec2 cell = side == 0
                          ? lattice_point(static_cast<int>(sample.index),
                                          static_cast<int>(settings.samples), {0.5, 0.5})
                          : Vec2{(sample.index - row * side + 0.5) / side, (row + 0.5) / side};
    on_image = on_image + Vec2{settings.filter.offset(cell.x), settings.filter.offset(cell.y)};
  }
  Vec2 on_lens;
  if (camera.lens_radius > 0) {
    on_lens = plastic_point(sample.index, uniform_point(pixel_key(settings.seed, sample)));
  }
  return camera_ray(camera, on_image, on_lens);
}

}  // namespace lancer::kernel

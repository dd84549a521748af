#pragma once

#include "kernel/texture/mip_mapping.h"

// A card cannot ask the host for a tile, so there `TextureMap::mip_map` points to all the levels
// that the map uses, whole and one after the other.

namespace lancer::cuda {

struct PyramidLevel {
  size_t start = 0;  ///< In texels.
  int width = 0, height = 0;
};

/// The one past the last tells the size of the whole.
inline PyramidLevel pyramid_level(const kernel::TextureMap& map, int level) {
  PyramidLevel found{0, map.width, map.height};
  for (int k = 0; k < level; ++k) {
    found = {found.start + static_cast<size_t>(found.width) * found.height, (found.width + 1) / 2,
             (found.height + 1) / 2};
  }
  return found;
}

inline size_t texel_bytes(const kernel::TextureMap& map) { return map.has_bytes ? 4 : 16; }

inline size_t pyramid_bytes(const kernel::TextureMap& map) {
  return pyramid_level(map, map.max_level + 1).start * texel_bytes(map);
}

/// As `kernel::fetch_quad`.
inline void fetch_from_pyramid(const kernel::TextureMap& map, int level, int x, int y, void* quad) {
  const auto [start, width, height] = pyramid_level(map, level);
  const auto copy = [&]<class Texel>(Texel* to) {
    for (int k = 0; k < 4; ++k) {
      const int column = x + k % 2 < width ? x + k % 2 : 0;
      const size_t row = y + k / 2 < height ? y + k / 2 : 0;
      to[k] = static_cast<const Texel*>(map.mip_map)[start + row * width + column];
    }
  };
  map.has_bytes ? copy(static_cast<uint32_t*>(quad)) : copy(static_cast<Rgba*>(quad));
}

}  // namespace lancer::cuda

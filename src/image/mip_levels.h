#pragma once

#include "image/mip_map.h"

// The arithmetic of a mip-map, which needs only a row of each level at a time.

namespace lancer {

inline ImageSize level_size(ImageSize size, int level) {
  return {((size.width - 1) >> level) + 1, ((size.height - 1) >> level) + 1};
}

/// Writes `count` texels of a row from `x` on, in the image's own precision.
using CopyTexels = std::function<void(int x, int count, std::byte* to)>;
using VisitRow = std::function<void(int level, int y, const CopyTexels& copy)>;

/// Decodes the image once, and visits each row of the levels up to `last_level`. A texel is the
/// mean of the area that it covers in the level before.
void for_each_level_row(const TextureImage& image, const MipOptions& options, int last_level,
                        const VisitRow& visit);

}  // namespace lancer

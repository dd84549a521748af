#pragma once

#include <memory>

#include "image/read.h"

namespace lancer::scene {

/// A latitude-longitude image, and how bright it is. An 8-bit one is taken to be in sRGB.
struct MeteredSky {
  std::shared_ptr<const Bitmap> image;
  Rgb on_floor;  ///< What a level white surface shows under it.
  /// The same in grey, averaged with the white wall that shows the most. A low sun then counts too.
  float level = 0;
};

MeteredSky metered(std::shared_ptr<const Bitmap> image);

}  // namespace lancer::scene

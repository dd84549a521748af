#pragma once

#include <functional>
#include <vector>

#include "image/write.h"

namespace lancer::render {

/// Is told the share that is done, by one thread at a time, and returns whether to go on.
using Progress = std::function<bool(double fraction_done)>;

class Film;
class Keeper;

/// Is shown a path render's film after each pass, with the most samples that a pixel has had.
using Glimpse = std::function<void(const Film& film, uint32_t samples)>;

struct Rendering {
  Image image;  ///< Linear.
  std::vector<Layer> layers;
  uint64_t rays = 0;
  double samples = 0;  ///< In a pixel, on average.
  double denoising_seconds = 0;
  bool is_complete = false;
};

}  // namespace lancer::render

#pragma once

#include <string>
#include <vector>

#include "image/write.h"

namespace lancer::job {

/// A picture, with how to write it and what it took.
struct Rendering {
  Image image;  ///< Linear.
  std::vector<Layer> layers;
  ViewTransform view_transform;
  Alpha alpha = Alpha::unused;

  uint64_t rays = 0;
  /// Those of this run that were not finite, over all ranks. Path mode counts them as black.
  uint64_t invalid_samples = 0;
  double samples = 0;  ///< In a pixel, on average.
  std::string gpu;     ///< Empty if none traced any.
  double denoising_seconds = 0;
  bool is_complete = false;
};

}  // namespace lancer::job

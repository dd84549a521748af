#pragma once

#include <vector>

#include "image/image.h"
#include "kernel/camera.h"

namespace lancer::render {

/// Puts all the samples of a picture in one order: the first of each pixel, then the second of
/// each, and so on. Pixels come by the golden ratio, so any run of them covers the picture evenly.
class SampleOrder {
 public:
  explicit SampleOrder(ImageSize size);

  /// Where this sample of the first pixel comes.
  uint64_t start_of(uint32_t sample) const { return sample * area_; }
  uint32_t sample_at(uint64_t place) const { return static_cast<uint32_t>(place / area_); }

  uint64_t place_of(const kernel::PixelSample& sample) const {
    const uint64_t pixel = uint64_t{1} * sample.y * size_.width + sample.x;
    return start_of(sample.index) + pixel * stride_ % area_;
  }

  /// Those from place `first` up to `end`, row by row.
  std::vector<kernel::PixelSample> between(uint64_t first, uint64_t end) const;

 private:
  ImageSize size_;
  uint64_t area_, stride_;
};

}  // namespace lancer::render

#pragma once

#include <vector>

#include "kernel/path/workspace.h"
#include "render/tiles.h"

namespace lancer::render {

/// The sums of a path render's samples. A pixel is only ever added to by one thread at a time.
class Film {
 public:
  explicit Film(ImageSize size) : size_(size), sums_(size.area()) {}

  void add(const kernel::PixelSample& sample, const kernel::PathResult& result) {
    Sums& sums = sums_[int64_t{sample.y} * size_.width + sample.x];
    ++sums.count;
    const double brightness = average(result.color);
    if (!std::isfinite(brightness)) return;  // One overflow must not ruin a pixel for good.
    sums.color += to_vec3(result.color);
    sums.squares += square(brightness);
    sums.caustic += result.caustic;
    sums.caustic_squares += square(result.caustic);
    sums.seen += result.seen;
    sums.albedo += result.albedo;
    sums.normal += {result.normal.x, result.normal.y, result.normal.z};
  }

  /// The RMS standard error of the pixels once multiplied by `gain` and shown, in levels of 255.
  double noise(std::span<const Pixel> pixels, double gain) const;

  uint32_t samples_at(Pixel pixel) const {
    return sums_[int64_t{pixel.y} * size_.width + pixel.x].count;
  }

  enum class Channel : uint8_t { color, seen, albedo, normal };
  Image mean(Channel channel) const;

 private:
  struct Sums {
    Vec3 color;
    double squares = 0;
    float caustic = 0, caustic_squares = 0;
    Rgb seen, albedo, normal;
    uint32_t count = 0;
  };

  ImageSize size_;
  std::vector<Sums> sums_;
};

}  // namespace lancer::render

#pragma once

#include <vector>

#include "kernel/camera.h"
#include "kernel/integrator/path/result.h"
#include "render/tiles.h"

namespace lancer::render {

/// The sums of a path render's samples. A pixel is only ever added to by one thread at a time.
class Film {
 public:
  explicit Film(ImageSize size) : size_(size), sums_(size.area()) {}

  /// Returns false for a sample that is not finite. It counts as black, since one overflow must not
  /// ruin a pixel for good.
  [[nodiscard]] bool add(const kernel::PixelSample& sample, const kernel::PathResult& result) {
    Sums& sums = sums_[int64_t{sample.y} * size_.width + sample.x];
    ++sums.count;
    const double brightness = average(result.color);
    if (!std::isfinite(brightness)) return false;
    sums.color += to_vec3(result.color);
    sums.squares += square(brightness);
    sums.caustic += result.caustic;
    sums.caustic_squares += square(result.caustic);
    sums.seen += result.seen;
    sums.albedo += result.albedo;
    sums.normal += {result.normal.x, result.normal.y, result.normal.z};
    return true;
  }

  ImageSize size() const { return size_; }
  void clear(std::span<const Pixel> pixels);

  /// A pixel's sums as plain numbers, in the order of `Sums`. The count is the last.
  static constexpr size_t values_a_pixel = 16;
  void copy_row(int y, std::span<double> values) const;
  void add_row(int y, std::span<const double> values);

  /// A classic render's picture so far. Its finished pixels have an alpha of 1.
  static Film of_classic(const Image& image, uint32_t samples);

  uint32_t max_samples() const;
  double mean_samples() const;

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

#pragma once

#include <vector>

#include "kernel/integrator/path/result.h"
#include "render/tiles.h"

namespace lancer::render {

/// What a pixel's samples tell of its noise. All values are means of one sample's brightness.
struct PixelStatistics {
  double samples = 0;
  double mean = 0, mean_square = 0;
  double seen = 0;  ///< The part of `mean` that the camera sees directly.
  double caustic_variance = 0;
  double albedo = 0;
  /// Of the mean normal: 0 on the background, and less than 1 on a silhouette or a crease.
  double normal_length = 0;
};

/// The sums of a path render's samples. A pixel is only ever added to by one thread at a time.
class Film {
 public:
  explicit Film(ImageSize size) : size_(size), sums_(size.area()) {}

  kernel::PixelSums& at(Pixel pixel) { return sums_[index_of(pixel, size_)]; }

  ImageSize size() const { return size_; }
  void clear(std::span<const Pixel> pixels);

  /// A pixel's sums as plain numbers, in the order of their members. The count is the last.
  static constexpr size_t values_a_pixel = 16;
  void copy_row(int y, std::span<double> values) const;
  void add_row(int y, std::span<const double> values);

  /// A classic render's picture so far. Its finished pixels have an alpha of 1.
  static Film of_classic(const Image& image, uint32_t samples);

  uint32_t max_samples() const;
  double mean_samples() const;

  PixelStatistics statistics_at(Pixel pixel) const;
  uint32_t samples_at(Pixel pixel) const { return sums_[index_of(pixel, size_)].count; }

  enum class Channel : uint8_t { color, seen, albedo, normal };
  Image mean(Channel channel) const;
  Rgb mean_at(Pixel pixel, Channel channel) const {
    return mean_of(sums_[index_of(pixel, size_)], channel);
  }

 private:
  using Sums = kernel::PixelSums;

  static Rgb mean_of(const Sums& sums, Channel channel);

  ImageSize size_;
  std::vector<Sums> sums_;
};

}  // namespace lancer::render

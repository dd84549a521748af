#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "math/color.h"

namespace lancer {

struct ImageSize {
  int width = 0, height = 0;

  constexpr int64_t area() const { return int64_t{width} * height; }
  friend bool operator==(const ImageSize&, const ImageSize&) = default;
};

/// Throws `Error` if an image of this size is past the limits.
void require_within_limits(ImageSize size);

/// Rows from the top, of colour with straight (not premultiplied) alpha. It starts as all zeros.
class Image {
 public:
  explicit Image(ImageSize size);

  ImageSize size() const { return size_; }
  int width() const { return size_.width; }
  int height() const { return size_.height; }

  std::span<Rgba> pixels() { return {pixels_.get(), static_cast<size_t>(size_.area())}; }
  std::span<const Rgba> pixels() const {
    return {pixels_.get(), static_cast<size_t>(size_.area())};
  }
  Rgba& at(int x, int y) { return pixels()[int64_t{y} * width() + x]; }
  const Rgba& at(int x, int y) const { return pixels()[int64_t{y} * width() + x]; }

 private:
  struct Release {
    size_t bytes;
    void operator()(Rgba* pixels) const;
  };

  ImageSize size_;
  std::unique_ptr<Rgba, Release> pixels_;
};

}  // namespace lancer

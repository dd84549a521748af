#pragma once

#include <span>

#include "device/cpu/ray_batch.h"
#include "image/image.h"
#include "kernel/camera.h"

namespace lancer::render {

struct Pixel {
  int x = 0, y = 0;
};

/// An image cut into squares of one batch of pixels, which threads take one at a time.
class Tiles {
 public:
  explicit Tiles(ImageSize size) : size_(size), columns_((size.width + side - 1) / side) {}

  int count() const { return columns_ * ((size_.height + side - 1) / side); }

  int containing(Pixel pixel) const { return pixel.y / side * columns_ + pixel.x / side; }
  int steps_between(int a, int b) const {
    return std::abs(a % columns_ - b % columns_) + std::abs(a / columns_ - b / columns_);
  }

  /// A tile and the four beside it. At the image's edge it stands in for those that are missing.
  std::array<int, 5> around(int tile) const {
    const int column = tile % columns_;
    return {tile, column > 0 ? tile - 1 : tile, column + 1 < columns_ ? tile + 1 : tile,
            tile >= columns_ ? tile - columns_ : tile,
            tile + columns_ < count() ? tile + columns_ : tile};
  }

  /// Lists a tile's pixels along a Z curve, so that each packet covers a compact patch.
  std::span<const Pixel> pixels(int tile, cpu::PerRay<Pixel>& room) const {
    const auto even_bits = [](unsigned i) {
      return static_cast<int>((i & 1U) | (i >> 1U & 2U) | (i >> 2U & 4U) | (i >> 3U & 8U));
    };
    const Pixel corner{tile % columns_ * side, tile / columns_ * side};
    size_t count = 0;
    for (unsigned i = 0; i < room.size(); ++i) {
      const Pixel pixel{corner.x + even_bits(i), corner.y + even_bits(i >> 1U)};
      if (pixel.x < size_.width && pixel.y < size_.height) room[count++] = pixel;
    }
    return std::span(room).first(count);
  }

 private:
  static constexpr int side = 16;
  static_assert(side * side == cpu::batch_size);

  ImageSize size_;
  int columns_;
};

/// Steps through some samples of some pixels. A pixel's samples are side by side, because rays that
/// are alike make the fastest packets.
class SampleCursor {
 public:
  SampleCursor(std::span<const Pixel> pixels, uint32_t first, uint32_t end)
      : pixels_(pixels), first_(first), end_(end), next_(first) {}

  /// Returns how many it gave, which is 0 at the end.
  int fill(std::span<kernel::PixelSample> samples) {
    int count = 0;
    for (; count < std::ssize(samples) && !pixels_.empty(); ++count) {
      samples[count] = {pixels_[0].x, pixels_[0].y, next_};
      if (++next_ < end_) continue;
      next_ = first_;
      pixels_ = pixels_.subspan(1);
    }
    return count;
  }

 private:
  std::span<const Pixel> pixels_;
  uint32_t first_, end_, next_;
};

}  // namespace lancer::render

#pragma once

#include <span>

#include "device/cpu/ray_batch.h"
#include "image/image.h"
#include "kernel/camera.h"

namespace lancer::render {

struct Pixel {
  int x = 0, y = 0;
};

/// Its place among an image's pixels, in rows from the top.
inline int64_t index_of(Pixel pixel, ImageSize size) {
  return int64_t{pixel.y} * size.width + pixel.x;
}

/// Calls `visit(other)` for the square of pixels that are at most `reach` away, and in the image.
template <class Visit>
void for_each_pixel_near(Pixel pixel, int reach, ImageSize size, Visit visit) {
  for (int y = std::max(pixel.y - reach, 0); y <= std::min(pixel.y + reach, size.height - 1); ++y) {
    for (int x = std::max(pixel.x - reach, 0); x <= std::min(pixel.x + reach, size.width - 1); ++x)
      visit(Pixel{x, y});
  }
}

/// An image cut into squares of one batch of pixels, which threads take one at a time.
class Tiles {
 public:
  static constexpr int side = 16;

  explicit Tiles(ImageSize size) : size_(size), columns_((size.width + side - 1) / side) {}

  int count() const { return columns_ * ((size_.height + side - 1) / side); }

  int containing(Pixel pixel) const { return pixel.y / side * columns_ + pixel.x / side; }

  /// Calls `visit(other)` for the square of tiles that are at most `reach` away.
  template <class Visit>
  void for_each_near(int tile, int reach, Visit visit) const {
    for_each_pixel_near({tile % columns_, tile / columns_}, reach, {columns_, count() / columns_},
                        [&](Pixel other) { visit(other.y * columns_ + other.x); });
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

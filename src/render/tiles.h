#pragma once

#include <atomic>
#include <mutex>
#include <span>

#include "device/cpu/ray_batch.h"
#include "render/rendering.h"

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

/// Gathers the threads' counts of samples for a `Progress`.
class Tally {
 public:
  Tally(const Progress& progress, double expected) : progress_(progress), expected_(expected) {}

  /// Call while no thread is adding.
  void expect(double samples) { expected_ = samples; }

  /// Returns whether to go on. Under a time limit, `share_of_time` is how much of it has gone.
  bool add(int samples, double share_of_time = 0) {
    done_ += samples;
    if (const std::unique_lock lock(mutex_, std::try_to_lock); lock && progress_) {
      shown_ = std::min(1.0, std::max({shown_, done() / expected_, share_of_time}));
      if (!progress_(shown_)) stopped_ = true;
    }
    return !stopped_;
  }

  double done() const { return static_cast<double>(done_); }
  bool is_stopped() const { return stopped_; }

 private:
  const Progress& progress_;
  double expected_;
  double shown_ = 0;
  std::atomic<uint64_t> done_ = 0;
  std::atomic<bool> stopped_ = false;
  std::mutex mutex_;
};

}  // namespace lancer::render

#include "post/denoise.h"

#include <atomic>

#include <OpenImageDenoise/oidn.hpp>
#include <fmt/format.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "base/error.h"

namespace lancer::post {
namespace {

using render::Film;
using render::Pixel;
using render::Progress;

/// Tiles of one length along a side of the picture, which fade into each other. The library's own
/// take over twice the memory, since they overlap by all that its network can see.
class Tiling {
 public:
  Tiling(int length, int longest)
      : count_(std::max(1, divided_up(length - overlap, longest - overlap))),
        side_(divided_up(length + (count_ - 1) * overlap, count_)) {}

  int count() const { return count_; }
  int side() const { return side_; }
  int start(int tile) const { return tile * (side_ - overlap); }

  /// Those of the tiles over a pixel add up to 1.
  float weight(int tile, int offset) const {
    return (tile > 0 ? fade(offset) : 1) * (tile + 1 < count_ ? fade(side_ - 1 - offset) : 1);
  }

 private:
  static constexpr int overlap = 64, unused_rim = 12;

  static int divided_up(int a, int b) { return (a + b - 1) / b; }
  static float fade(int from_border) {
    const float from_rim = static_cast<float>(from_border - unused_rim) + 0.5F;
    return std::clamp(from_rim / (overlap - 2 * unused_rim), 0.0F, 1.0F);
  }

  int count_, side_;
};

/// Open Image Denoise, on one tile at a time. It writes over `color`.
class TileFilter {
 public:
  Image color, albedo, normal;

  TileFilter(ImageSize size, float exposure, DenoiseQuality quality)
      : color(size), albedo(size), normal(size), device_(oidn::newDevice(oidn::DeviceType::CPU)) {
    require_no_error();
    device_.set("numThreads", tbb::this_task_arena::max_concurrency());
    device_.set("setAffinity", false);
    device_.commit();
    filter_ = device_.newFilter("RT");
    attach("color", color);
    attach("albedo", albedo);
    attach("normal", normal);
    attach("output", color);
    filter_.set("hdr", true);
    filter_.set("inputScale", exposure);
    filter_.set("quality",
                quality == DenoiseQuality::fast ? oidn::Quality::Fast : oidn::Quality::High);
    filter_.commit();
    require_no_error();
  }

  void run() {
    filter_.execute();
    require_no_error();
  }

 private:
  void attach(const char* name, Image& image) {
    filter_.setImage(name, image.pixels().data(), oidn::Format::Float3, image.width(),
                     image.height(), 0, sizeof(Rgba));
  }

  void require_no_error() {
    const char* message = nullptr;
    if (device_.getError(message) == oidn::Error::None) return;
    throw Error(fmt::format("the denoiser failed ({}); --no-denoise does without it",
                            message == nullptr ? "no reason given" : message));
  }

  oidn::DeviceRef device_;
  oidn::FilterRef filter_;
};

/// A film's light, in a part that is left as it is and a part to be cleaned.
struct SplitLight {
  const Film& film;
  bool keeps_seen;

  Rgb kept(Pixel pixel) const {
    return keeps_seen ? film.mean_at(pixel, Film::Channel::seen) : black;
  }
  Rgb noisy(Pixel pixel) const {
    return max(black, film.mean_at(pixel, Film::Channel::color) - kept(pixel));
  }
};

/// Brings the geometric mean of the picture's blocks to a middle grey, much as the library would.
/// Each tile must get the same.
float exposure_for(const SplitLight& light) {
  constexpr int block = 16;
  constexpr double middle_grey = 0.18, darkest = 1e-8;
  const auto [width, height] = light.film.size();
  double logarithms = 0, count = 0;
  for (int top = 0; top < height; top += block) {
    for (int left = 0; left < width; left += block) {
      const int columns = std::min(block, width - left), rows = std::min(block, height - top);
      double sum = 0;
      for (int i = 0; i < columns * rows; ++i)
        sum += average(light.noisy({left + i % columns, top + i / columns}));
      if (sum <= darkest * columns * rows) continue;
      logarithms += std::log2(sum / (columns * rows));
      ++count;
    }
  }
  return count > 0 ? static_cast<float>(middle_grey / std::exp2(logarithms / count)) : 1;
}

void for_each_pixel(ImageSize size, const auto& visit) {
  tbb::parallel_for(0, size.height, [&](int y) {
    for (int x = 0; x < size.width; ++x) visit(Pixel{x, y});
  });
}

}  // namespace

Image denoised(const Film& film, bool keeps_seen, DenoiseQuality quality,
               const Progress& progress) {
  const SplitLight light{film, keeps_seen};
  const ImageSize size = film.size();
  Image result(size);
  std::atomic<bool> has_noise = false;
  for_each_pixel(size, [&](Pixel at) {
    const Rgb kept = light.kept(at);
    result.at(at.x, at.y) = {kept, 1};
    if (!has_noise && max_component(light.noisy(at)) > 1e-4F * max_component(kept))
      has_noise = true;
  });
  if (!has_noise) return film.mean(Film::Channel::color);

  // The network takes 600 bytes for each pixel of a tile.
  const Tiling across(size.width, 704), down(size.height, 384);
  const ImageSize tile_size{across.side(), down.side()};
  TileFilter filter(tile_size, exposure_for(light), quality);
  const int tiles = across.count() * down.count();
  for (int tile = 0; tile < tiles && (!progress || progress(1.0 * tile / tiles)); ++tile) {
    const int column = tile % across.count(), row = tile / across.count();
    const Pixel corner{across.start(column), down.start(row)};
    for_each_pixel(tile_size, [&](Pixel at) {
      const Pixel from{std::min(corner.x + at.x, size.width - 1),
                       std::min(corner.y + at.y, size.height - 1)};
      filter.color.at(at.x, at.y).rgb = light.noisy(from);
      filter.albedo.at(at.x, at.y).rgb = film.mean_at(from, Film::Channel::albedo);
      filter.normal.at(at.x, at.y).rgb = film.mean_at(from, Film::Channel::normal);
    });
    filter.run();
    const ImageSize inside{std::min(tile_size.width, size.width - corner.x),
                           std::min(tile_size.height, size.height - corner.y)};
    for_each_pixel(inside, [&](Pixel at) {
      result.at(corner.x + at.x, corner.y + at.y).rgb +=
          across.weight(column, at.x) * down.weight(row, at.y) * filter.color.at(at.x, at.y).rgb;
    });
  }
  return result;
}

double denoising_seconds(ImageSize size) {
  constexpr double seconds_a_pixel = 6e-6;  // On one core with AVX2.
  return 0.1 + seconds_a_pixel * static_cast<double>(size.area()) /
                   tbb::this_task_arena::max_concurrency();
}

}  // namespace lancer::post

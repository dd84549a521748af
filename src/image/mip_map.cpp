#include "image/mip_map.h"

#include <atomic>
#include <bit>
#include <cstring>
#include <mutex>
#include <numeric>
#include <optional>
#include <semaphore>
#include <utility>

#include <tbb/task_arena.h>

#include "base/error.h"
#include "base/memory.h"
#include "image/mip_levels.h"

namespace lancer {
namespace {

/// A tile also has the next column and row, so that the four texels of a fetch are in one.
constexpr int side = 128;

std::atomic<size_t> tile_bytes = 0;  ///< In the whole process.

/// Decoding is slow, so while there is room, many tiles are kept that may never be wanted.
bool has_room_to_spare() {
  static const uint64_t plenty = std::min<uint64_t>(250'000'000, usable_memory() / 10);
  return tile_bytes < plenty;
}

/// Some formats need a whole image's memory while they are decoded, so only a few are at once.
class DecodingTurn {
 public:
  DecodingTurn() { turns().acquire(); }
  DecodingTurn(const DecodingTurn&) = delete;
  DecodingTurn& operator=(const DecodingTurn&) = delete;
  ~DecodingTurn() { turns().release(); }

 private:
  static std::counting_semaphore<>& turns() {
    static std::counting_semaphore<> all(std::clamp<int64_t>(usable_memory() / 900'000'000, 1, 8));
    return all;
  }
};

}  // namespace

struct TiledLevel {
  explicit TiledLevel(ImageSize its_size)
      : size(its_size),
        columns((size.width + side - 1) / side),
        rows((size.height + side - 1) / side),
        stride(std::min(size.width, side) + 1),
        tiles(columns * rows) {}

  ImageSize size;
  int columns, rows, stride;
  int misses = 0;
  std::vector<std::atomic<const std::byte*>> tiles;

  /// The `count` tiles that are nearest to a point of the unit square.
  std::vector<int> nearest(Vec2 point, size_t count) const {
    const auto gap = [](int tile, double at, int length) {
      const double apart = std::abs((tile + 0.5) * side - at * length);
      return std::min(apart, std::abs(length - apart));
    };
    std::vector<int> all(tiles.size());
    std::iota(all.begin(), all.end(), 0);
    std::ranges::sort(all, {}, [&](int tile) {
      return square(gap(tile % columns, point.x, size.width)) +
             square(gap(tile / columns, point.y, size.height));
    });
    all.resize(std::min(count, all.size()));
    return all;
  }
};

class MipMap::Tiles {
 public:
  Tiles(TextureImage::Shared image, MipOptions options)
      : image_(std::move(image)), options_(options), texel_bytes_(image_->has_bytes() ? 4 : 16) {
    const ImageSize size = image_->size();
    const int last = std::bit_width(static_cast<uint32_t>(std::max(size.width, size.height) - 1));
    for (int level = 0; level <= last; ++level) levels_.emplace_back(level_size(size, level));
  }
  Tiles(const Tiles&) = delete;
  Tiles& operator=(const Tiles&) = delete;
  ~Tiles() { tile_bytes -= bytes_; }

  void fetch(int index, uint32_t x, uint32_t y, std::byte* quad) {
    if (index == 0 && image_->resident() != nullptr) {
      fetch_held(*image_->resident(), x, y, quad);
      return;
    }
    const TiledLevel& level = levels_[index];
    const std::atomic<const std::byte*>& slot = level.tiles[y / side * level.columns + x / side];
    const std::byte* tile = slot.load(std::memory_order_acquire);
    if (tile == nullptr) [[unlikely]]
      tile = load(index, x, y);
    const std::byte* first = tile + (y % side * level.stride + x % side) * texel_bytes_;
    const auto copy = [&](size_t pair) {
      std::memcpy(quad, first, pair);
      std::memcpy(quad + pair, first + level.stride * pair / 2, pair);
    };
    // Each is then a copy of a known length.
    texel_bytes_ == 4 ? copy(8) : copy(32);
  }

  void copy_levels(int last, std::byte* to) const {
    std::vector starts{to};
    for (const TiledLevel& level : std::span(levels_).first(last))
      starts.push_back(starts.back() + texel_bytes_ * level.size.area());
    for_each_level_row(*image_, options_, last, [&](int index, int y, const CopyTexels& copy) {
      const int width = levels_[index].size.width;
      copy(0, width, starts[index] + texel_bytes_ * width * y);
    });
  }

 private:
  /// For each level, the texels of each tile that is being made. The others are empty.
  using Batch = std::vector<std::vector<std::vector<std::byte>>>;

  /// Tiles of it would hold the image twice.
  static void fetch_held(const Bitmap& bitmap, size_t x, size_t y, std::byte* quad) {
    const size_t width = bitmap.size.width;
    const size_t right = x + 1 < width ? x + 1 : 0;
    const size_t below = std::cmp_less(y + 1, bitmap.size.height) ? y + 1 : 0;
    const auto copy = [&](const auto& values) {
      constexpr size_t size = 4 * sizeof values[0];
      for (const size_t texel :
           {y * width + x, y * width + right, below * width + x, below * width + right})
        std::memcpy(std::exchange(quad, quad + size), &values[4 * texel], size);
    };
    bitmap.bytes.empty() ? copy(bitmap.floats) : copy(bitmap.bytes);
  }

  [[gnu::noinline]] const std::byte* load(int index, uint32_t x, uint32_t y) {
    const TiledLevel& level = levels_[index];
    const auto own = static_cast<int>(y / side * level.columns + x / side);
    const std::scoped_lock lock(mutex_);
    if (level.tiles[own] != nullptr) return level.tiles[own];
    if (failure_) throw Error(*failure_);

    const DecodingTurn turn;
    Batch batch(levels_.size());
    add_tile(batch, index, own);
    add_likely_tiles(batch, index, {(x + 0.5) / level.size.width, (y + 0.5) / level.size.height});
    try {
      // A thread that waits in there must not take on other pixels, which may need this lock.
      tbb::this_task_arena::isolate([&] { fill(batch); });
    } catch (const Error& cause) {
      failure_ = cause.what();
      throw;
    }
    for (size_t k = 0; k < batch.size(); ++k) {
      for (size_t tile = 0; tile < batch[k].size(); ++tile) {
        if (!batch[k][tile].empty())
          levels_[k].tiles[tile] = kept_.emplace_back(std::move(batch[k][tile])).data();
      }
    }
    ++levels_[index].misses;
    return level.tiles[own];
  }

  void add_tile(Batch& batch, int index, int tile) {
    const TiledLevel& level = levels_[index];
    if (level.tiles[tile] != nullptr) return;
    batch[index].resize(level.tiles.size());
    if (!batch[index][tile].empty()) return;
    const size_t bytes = texel_bytes_ * level.stride * (std::min(level.size.height, side) + 1);
    batch[index][tile].resize(bytes);
    bytes_ += bytes;
    tile_bytes += bytes;
  }

  /// Those around a miss, from one level finer, and the small levels whole. Each miss in a level
  /// takes about four times as many as the last, so an image is decoded only a few times.
  void add_likely_tiles(Batch& batch, int missed, Vec2 point) {
    const bool is_generous = has_room_to_spare();
    const size_t growth = size_t{1} << 2 * std::min(levels_[missed].misses, 8);
    const size_t small_level = (is_generous ? 64 : 16) * 4 / texel_bytes_;
    const size_t first_quota = (is_generous ? 1024 : 12) * 4 / texel_bytes_;
    const size_t quota = first_quota * (is_generous ? growth : std::max<size_t>(1, growth / 2));
    const int finest = image_->resident() != nullptr ? 1 : 0;
    for (int index = finest; index < std::ssize(levels_); ++index) {
      const size_t all = levels_[index].tiles.size();
      size_t count = all <= small_level ? all : 0;
      if (index >= missed) {
        count = std::max({count, size_t{4}, quota >> 2 * (index - missed)});
      } else if (index + 1 == missed) {
        count = std::max(count, first_quota);
      }
      if (count == 0) continue;
      for (const int tile : levels_[index].nearest(point, count)) add_tile(batch, index, tile);
    }
  }

  void fill(Batch& batch) const {
    int last = static_cast<int>(batch.size()) - 1;
    while (batch[last].empty()) --last;
    for_each_level_row(*image_, options_, last, [&](int index, int y, const CopyTexels& copy) {
      const TiledLevel& level = levels_[index];
      if (batch[index].empty()) return;
      const auto fill_row = [&](int row, int within) {
        for (int column = 0; column < level.columns; ++column) {
          std::vector<std::byte>& tile = batch[index][row * level.columns + column];
          if (tile.empty()) continue;
          std::byte* to = &tile[texel_bytes_ * level.stride * within];
          const int count = std::min(side, level.size.width - column * side);
          copy(column * side, count, to);
          copy((column * side + count) % level.size.width, 1, to + texel_bytes_ * count);
        }
      };
      fill_row(y / side, y % side);
      const int above = (y + level.size.height - 1) % level.size.height;
      if (y % side == 0) fill_row(above / side, above % side + 1);
    });
  }

  TextureImage::Shared image_;
  MipOptions options_;
  size_t texel_bytes_;
  std::vector<TiledLevel> levels_;

  std::mutex mutex_;  ///< For all that follows, and the counts of misses.
  std::vector<std::vector<std::byte>> kept_;
  size_t bytes_ = 0;
  std::optional<std::string> failure_;
};

MipMap::MipMap(TextureImage::Shared image, MipOptions options)
    : tiles_(std::make_unique<Tiles>(std::move(image), options)) {}

MipMap::~MipMap() = default;

void MipMap::fetch(int level, int x, int y, void* quad) const {
  tiles_->fetch(level, x, y, static_cast<std::byte*>(quad));
}

void MipMap::copy_levels(int last, std::byte* to) const { tiles_->copy_levels(last, to); }

}  // namespace lancer

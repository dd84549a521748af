#include "image/mip_levels.h"

#include <cstring>
#include <optional>

namespace lancer {
namespace {

/// Added to each alpha that weighs a colour, so that the inside of a hole still has one.
constexpr float least_weight = 1.0F / 4096;
constexpr int fine_steps = 65'535;

template <int steps, class Value>
auto tabulated(Value value_at) {
  std::vector<decltype(value_at(0.0F))> table(steps + 1);
  for (int i = 0; i <= steps; ++i) table[i] = value_at(static_cast<float>(i) / steps);
  return table;
}

/// The nearest of the steps from 0 to 1.
int step_of(float value, float steps) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): the value is not negative, and this is quick.
  return static_cast<int>(std::min(value, 1.0F) * steps + 0.5F);
}

/// Between texels as they are stored, and four floats that can be averaged.
class Encoding {
 public:
  Encoding(const TextureImage& image, const MipOptions& options)
      : image_(image), options_(options), weighs_(options.weighs_by_alpha && image.has_alpha()) {}

  void decode(const Bitmap& band, size_t first, std::span<float> row) const {
    if (image_.has_bytes()) {
      decode_bytes(&band.bytes[first], row);
    } else {
      decode_floats(&band.floats[first], row);
    }
    if (options_.cutoff > 0) cut(row);
    for (size_t i = 0; weighs_ && i < row.size(); i += 4) {
      const float weight = row[i + 3] + least_weight;
      for (size_t k = 0; k < 3; ++k) row[i + k] *= weight;
    }
  }

  void encode(std::span<const float> values, std::byte* to) const {
    static const std::vector<uint8_t> srgb_bytes = tabulated<fine_steps>(
        [](float linear) { return static_cast<uint8_t>(step_of(srgb_from_linear(linear), 255)); });
    for (size_t i = 0; i < values.size(); ++i) {
      const bool is_color = i % 4 != 3;
      const bool is_srgb = is_color && options_.is_srgb;
      float value = is_color && weighs_ ? values[i] / (values[i | 3U] + least_weight) : values[i];
      if (image_.has_bytes()) {
        to[i] = static_cast<std::byte>(is_srgb ? srgb_bytes[step_of(value, fine_steps)]
                                               : step_of(value, 255));
      } else {
        if (is_srgb) value = srgb_from_linear(value);
        std::memcpy(to + i * sizeof value, &value, sizeof value);
      }
    }
  }

 private:
  void decode_bytes(const uint8_t* bytes, std::span<float> row) const {
    static const auto linear = tabulated<255>([](float v) { return linear_from_srgb(v); });
    if (!options_.is_srgb) {
      for (size_t i = 0; i < row.size(); ++i) row[i] = static_cast<float>(bytes[i]) / 255;
      return;
    }
    const float* table = linear.data();
    for (size_t i = 0; i < row.size(); i += 4) {
      const std::array texel{table[bytes[i]], table[bytes[i + 1]], table[bytes[i + 2]],
                             static_cast<float>(bytes[i + 3]) / 255};
      std::memcpy(&row[i], texel.data(), sizeof texel);
    }
  }

  void decode_floats(const float* floats, std::span<float> row) const {
    std::copy_n(floats, row.size(), row.begin());
    if (!options_.is_srgb) return;
    // Such files have 16 bits.
    static const auto linear = tabulated<fine_steps>([](float v) { return linear_from_srgb(v); });
    for (size_t i = 0; i < row.size(); ++i) {
      if (i % 4 != 3)
        row[i] = row[i] > 1 ? linear_from_srgb(row[i]) : linear[step_of(row[i], fine_steps)];
    }
  }

  void cut(std::span<float> row) const {
    const auto reaches = [&](float value) { return value >= options_.cutoff ? 1.0F : 0.0F; };
    for (size_t i = 0; i < row.size(); i += 4) {
      if (image_.has_alpha()) {
        row[i + 3] = reaches(row[i + 3]);
      } else {
        std::fill_n(&row[i], 3, reaches(average(Rgb{row[i], row[i + 1], row[i + 2]})));
      }
    }
  }

  const TextureImage& image_;
  MipOptions options_;
  bool weighs_;
};

/// Where cell `index` of `from` falls among `to` wider cells: what it adds to the one that it
/// starts in and to the next, and whether it is the last to add to the first.
struct Overlap {
  Overlap(int64_t index, int64_t from, int64_t to) : cell(static_cast<int>(index * to / from)) {
    const int64_t past = (index + 1) * to - (cell + 1) * from;
    completes = past >= 0;
    next = static_cast<float>(std::max<int64_t>(past, 0)) / static_cast<float>(from);
    own = static_cast<float>(to) / static_cast<float>(from) - next;
  }

  int cell;
  float own, next;
  bool completes;
};

/// Makes a level from the rows of the one before.
class Halver {
 public:
  explicit Halver(ImageSize from)
      : from_(from), to_(level_size(from, 1)), sum_(size_t{4} * from.width) {
    for (int x = 0; from.width % 2 != 0 && x < from.width; ++x)
      columns_.emplace_back(x, from.width, to_.width);
    row_.resize(size_t{4} * (to_.width + 1));
  }

  /// Returns the index of the row that this completes, if it does.
  std::optional<int> add(int y, std::span<const float> row) {
    const Overlap overlap(y, from_.height, to_.height);
    const float own = overlap.own;
    const float next = overlap.next;
    for (size_t i = 0; i < row.size(); ++i) sum_[i] += own * row[i];
    if (!overlap.completes) return std::nullopt;
    narrow();
    for (size_t i = 0; i < row.size(); ++i) sum_[i] = next * row[i];
    return overlap.cell;
  }

  std::span<const float> row() const { return std::span(row_).first(size_t{4} * to_.width); }

 private:
  void narrow() {
    if (columns_.empty()) {
      for (size_t i = 0; 2 * i < sum_.size(); i += 4) {
        for (size_t k = 0; k < 4; ++k) row_[i + k] = (sum_[2 * i + k] + sum_[2 * i + 4 + k]) / 2;
      }
      return;
    }
    std::ranges::fill(row_, 0.0F);
    for (size_t x = 0; x < columns_.size(); ++x) {
      const Overlap overlap = columns_[x];
      float* cells = &row_[4 * overlap.cell];
      for (size_t k = 0; k < 4; ++k) cells[k] += overlap.own * sum_[4 * x + k];
      for (size_t k = 0; k < 4; ++k) cells[4 + k] += overlap.next * sum_[4 * x + k];
    }
  }

  ImageSize from_, to_;
  std::vector<Overlap> columns_;  ///< Only for an odd width.
  std::vector<float> sum_;
  std::vector<float> row_;  ///< With a spare texel, to which the last column adds nothing.
};

}  // namespace

void for_each_level_row(const TextureImage& image, const MipOptions& options, int last_level,
                        const VisitRow& visit) {
  const Encoding encoding(image, options);
  std::vector<Halver> halvers;
  halvers.reserve(last_level);
  for (int level = 0; level < last_level; ++level)
    halvers.emplace_back(level_size(image.size(), level));
  std::vector<float> decoded(size_t{4} * image.size().width);

  const auto pass_down = [&](std::optional<int> y) {
    std::span<const float> row = decoded;
    for (int level = 0; level < last_level && (y = halvers[level].add(*y, row)); ++level) {
      row = halvers[level].row();
      visit(level + 1, *y, [&](int x, int count, std::byte* to) {
        encoding.encode(row.subspan(4 * x, 4 * count), to);
      });
    }
  };
  image.for_each_band([&](const Bitmap& band, int top) {
    for (int y = 0; y < band.size.height; ++y) {
      const size_t first = y * decoded.size();
      visit(0, top + y, [&](int x, int count, std::byte* to) {
        image.has_bytes() ? std::memcpy(to, &band.bytes[first + 4 * x], 4 * count)
                          : std::memcpy(to, &band.floats[first + 4 * x], 4 * sizeof(float) * count);
      });
      if (last_level == 0) continue;
      encoding.decode(band, first, decoded);
      pass_down(top + y);
    }
  });
}

}  // namespace lancer

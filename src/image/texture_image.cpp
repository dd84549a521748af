#include "image/texture_image.h"

#include <atomic>

#include <fmt/format.h>

#include "base/error.h"
#include "image/decoder.h"
#include "image/texels.h"

namespace lancer {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t large_bytes = uint64_t{4} * 4096 * 4096;
constexpr uint64_t most_held_bytes = 200'000'000;  ///< In the whole process.
constexpr uint64_t tiny_bytes = 1 << 20;           ///< Its tiles would take no less.

std::atomic<uint64_t> held_bytes = 0;

/// An empty bitmap that counts among those that are held. Null if there is no room for it.
std::shared_ptr<Bitmap> room_for(const TextureImage& image) {
  const uint64_t bytes = image.decoded_bytes();
  if (bytes > large_bytes) return nullptr;
  const bool fits = (held_bytes += bytes) <= most_held_bytes || bytes <= tiny_bytes;
  const std::shared_ptr<Bitmap> room(new Bitmap, [bytes](const Bitmap* bitmap) {
    held_bytes -= bytes;
    delete bitmap;
  });
  return fits ? room : nullptr;
}

auto bands_of(std::shared_ptr<Decoder> decoder) {
  return [decoder = std::move(decoder)](Bitmap& band) {
    decoder->read(band);
    band = as_texture(std::move(band));
  };
}

/// What tells that a file has been written to, or replaced.
auto version_of(const fs::path& path, const Decoder& decoder) {
  std::error_code ignored;
  return std::tuple(fs::file_size(path, ignored), fs::last_write_time(path, ignored),
                    decoder.header().size, decoder.has_bytes());
}

}  // namespace

/// Looks at an image's texels, on the way down it.
class TextureImage::Cursor {
 public:
  explicit Cursor(const TextureImage& image)
      : image_(&image), read_(image.resident_ ? ReadBand() : image.start_()) {}

  /// `down` is a share of the height, and never falls.
  void move_to(double down) {
    row_ = static_cast<int>(down * image_->size().height);
    while (read_ && row_ >= top_ + band_.size.height) {
      top_ += band_.size.height;
      read_(band_);
    }
  }

  Rgba at(double across) const {
    const int width = image_->size().width;
    return texel_at(read_ ? band_ : *image_->resident_,
                    static_cast<size_t>(row_ - top_) * width + static_cast<size_t>(across * width));
  }

 private:
  const TextureImage* image_;
  ReadBand read_;
  Bitmap band_;
  int top_ = 0, row_ = 0;
};

TextureImage::Shared TextureImage::held_or_not(Bitmap header, bool has_bytes,
                                               std::function<ReadBand()> start,
                                               const ReadBand& first) {
  auto image = std::make_shared<TextureImage>();
  image->header_ = std::move(header);
  image->has_bytes_ = has_bytes;
  if (const std::shared_ptr<Bitmap> room = room_for(*image)) {
    *room = joined(image->size().height, first ? first : start());
    image->resident_ = room;
  } else {
    image->start_ = std::move(start);
  }
  return image;
}

TextureImage::Shared TextureImage::open(const fs::path& path) {
  const auto first = std::make_shared<Decoder>(path);
  const auto start = [file = fs::absolute(path), version = version_of(path, *first)] {
    auto decoder = std::make_shared<Decoder>(file);
    if (version_of(file, *decoder) != version)
      throw Error(fmt::format("the image {} has changed since the scene was read", file.string()));
    return bands_of(std::move(decoder));
  };
  return held_or_not(first->header(), first->has_bytes(), start, bands_of(first));
}

TextureImage::Shared TextureImage::decode(std::string bytes, const fs::path& name) {
  const auto decoder = [encoded = std::make_shared<const std::string>(std::move(bytes)), name] {
    return std::make_shared<Decoder>(std::as_bytes(std::span(*encoded)), name);
  };
  const std::shared_ptr<Decoder> first = decoder();
  return held_or_not(
      first->header(), first->has_bytes(), [decoder] { return bands_of(decoder()); },
      bands_of(first));
}

TextureImage::Shared TextureImage::of(Bitmap bitmap) {
  auto image = std::make_shared<TextureImage>();
  image->header_ = {
      .size = bitmap.size, .high_range = bitmap.high_range, .has_alpha = bitmap.has_alpha};
  image->has_bytes_ = !bitmap.bytes.empty();
  image->resident_ = std::make_shared<Bitmap>(std::move(bitmap));
  return image;
}

TextureImage::Shared TextureImage::combined(ImageSize size, std::vector<Shared> sources,
                                            Combine combine) {
  const auto start = [size, sources = std::move(sources), combine = std::move(combine)] {
    std::vector<Cursor> cursors;
    cursors.reserve(sources.size());
    for (const Shared& source : sources) cursors.emplace_back(*source);
    return [size, cursors, combine, row = 0](Bitmap& band) mutable {
      const double down = (row++ + 0.5) / size.height;
      for (Cursor& cursor : cursors) cursor.move_to(down);
      band.size = {size.width, 1};
      band.bytes.assign(size_t{4} * size.width, 255);
      std::vector<Rgba> texels(cursors.size());
      for (int x = 0; x < size.width; ++x) {
        for (size_t i = 0; i < cursors.size(); ++i)
          texels[i] = cursors[i].at((x + 0.5) / size.width);
        store_bytes(combine(texels), &band.bytes[4 * x]);
      }
    };
  };
  return held_or_not({.size = size}, true, start);
}

std::shared_ptr<const Bitmap> TextureImage::bitmap() const {
  return resident_ ? resident_ : std::make_shared<Bitmap>(joined(size().height, start_()));
}

void TextureImage::for_each_band(const VisitBand& visit) const {
  if (resident_) {
    visit(*resident_, 0);
    return;
  }
  const ReadBand read = start_();
  Bitmap band;
  for (int top = 0; top < size().height; top += band.size.height) {
    read(band);
    visit(band, top);
  }
}

bool TextureImage::has_holes() const {
  if (resident_ || !has_alpha()) return resident_ && lancer::has_holes(*resident_);
  const ReadBand read = start_();
  Bitmap band;
  for (int top = 0; top < size().height; top += band.size.height) {
    read(band);
    if (lancer::has_holes(band)) return true;
  }
  return false;
}

}  // namespace lancer

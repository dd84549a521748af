#pragma once

#include <functional>
#include <memory>
#include <string>

#include "image/read.h"

namespace lancer {

/// The image of a texture. A large one is not held, but decoded from its file when it is needed.
class TextureImage {
 public:
  using Shared = std::shared_ptr<const TextureImage>;
  /// Is given some whole rows, and the index of the first.
  using VisitBand = std::function<void(const Bitmap& band, int top)>;

  /// These two throw `Error` if it is not an image. Of a large one they only read the header.
  static Shared open(const std::filesystem::path& path);
  /// The extension of `name` says what kind of file the bytes are.
  static Shared decode(std::string bytes, const std::filesystem::path& name);
  static Shared of(Bitmap bitmap);

  /// Is given the texel of each source that lies under the centre of its own, as it is stored.
  using Combine = std::function<Rgb(std::span<const Rgba> texels)>;
  /// An opaque 8-bit image that is made from others. A large one keeps `combine`, to call it later.
  static Shared combined(ImageSize size, std::vector<Shared> sources, Combine combine);

  ImageSize size() const { return header_.size; }
  bool has_alpha() const { return header_.has_alpha; }
  bool high_range() const { return header_.high_range; }
  /// Whether its texels are in `Bitmap::bytes`, and not in `Bitmap::floats`.
  bool has_bytes() const { return has_bytes_; }
  uint64_t decoded_bytes() const { return (has_bytes_ ? 4 : 16) * size().area(); }

  /// Null unless it is held.
  const Bitmap* resident() const { return resident_.get(); }

  // These decode one that is not held, and throw `Error` if its file is broken or has changed.
  std::shared_ptr<const Bitmap> bitmap() const;
  /// From the top, without holding more than a band where the file's format allows it.
  void for_each_band(const VisitBand& visit) const;
  /// Whether its alpha is under 1 anywhere.
  bool has_holes() const;

 private:
  /// Each call replaces the band with the next rows.
  using ReadBand = std::function<void(Bitmap& band)>;
  class Cursor;

  /// `first`, if it is given, saves a call of `start`.
  static Shared held_or_not(Bitmap header, bool has_bytes, std::function<ReadBand()> start,
                            const ReadBand& first = {});

  Bitmap header_;  ///< With no texels.
  bool has_bytes_ = true;
  std::shared_ptr<const Bitmap> resident_;
  std::function<ReadBand()> start_;  ///< Of one that is not held.
};

}  // namespace lancer

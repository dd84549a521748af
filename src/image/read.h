#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "image/image.h"

namespace lancer {

/// An image at its file's precision: four values a pixel, in `bytes` or else in `floats`.
/// Values are as stored, with no change of gamma, and alpha is straight.
struct Bitmap {
  ImageSize size;
  std::vector<uint8_t> bytes;
  std::vector<float> floats;
  /// The file holds floating-point values, which are linear and may be over 1.
  bool high_range = false;
  bool has_alpha = false;
};

/// Throws `Error` if the file is not a readable image.
Bitmap read_bitmap(const std::filesystem::path& path);

/// HDR photographs have the odd texel that is negative, not a number, or a sun that overflowed a
/// half. The first two become 0 and the last the largest half, since one would spoil a whole
/// render.
Bitmap as_texture(Bitmap bitmap);

inline std::shared_ptr<const Bitmap> read_texture(const std::filesystem::path& path) {
  return std::make_shared<Bitmap>(as_texture(read_bitmap(path)));
}

Image to_image(const Bitmap& bitmap);

}  // namespace lancer

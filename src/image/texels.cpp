#include "image/texels.h"

#include "base/parallel.h"

namespace lancer {

Rgba texel_at(const Bitmap& bitmap, Vec2 point) {
  const auto [width, height] = bitmap.size;
  return texel_at(
      bitmap, static_cast<size_t>(point.y * height) * width + static_cast<size_t>(point.x * width));
}

std::shared_ptr<const Bitmap> baked_bitmap(ImageSize size, const std::function<Rgb(Vec2)>& texel) {
  const size_t width = size.width;
  Bitmap bitmap{.size = size, .bytes = std::vector<uint8_t>(4 * width * size.height, 255)};
  for_each_index(width * size.height, [&](size_t i) {
    const size_t row = i / width;
    store_bytes(texel({(static_cast<double>(i % width) + 0.5) / size.width,
                       (static_cast<double>(row) + 0.5) / size.height}),
                &bitmap.bytes[4 * i]);
  });
  return std::make_shared<Bitmap>(std::move(bitmap));
}

bool has_holes(const Bitmap& bitmap) {
  const auto is_anywhere_under = [](const auto& values, auto full) {
    for (size_t i = 3; i < values.size(); i += 4) {
      if (values[i] < full) return true;
    }
    return false;
  };
  return bitmap.has_alpha &&
         (is_anywhere_under(bitmap.bytes, 255) || is_anywhere_under(bitmap.floats, 1.0F));
}

}  // namespace lancer

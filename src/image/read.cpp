#include "image/read.h"

#include "image/decoder.h"
#include "image/exr.h"
#include "image/texels.h"

namespace lancer {

Bitmap read_bitmap(const std::filesystem::path& path) {
  Decoder decoder(path);
  return joined(decoder.header().size.height, [&](Bitmap& band) { decoder.read(band); });
}

Bitmap as_texture(Bitmap bitmap) {
  for (float& value : bitmap.floats) value = std::max(0.0F, made_finite(value));
  return bitmap;
}

Image to_image(const Bitmap& bitmap) {
  Image image(bitmap.size);
  size_t i = 0;
  for (Rgba& pixel : image.pixels()) pixel = texel_at(bitmap, i++);
  return image;
}

}  // namespace lancer

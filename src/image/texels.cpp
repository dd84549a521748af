#include "image/texels.h"

namespace lancer {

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

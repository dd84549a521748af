#include "formats/bitmaps.h"

#include "base/memory.h"
#include "formats/spectra.h"
#include "image/texels.h"

namespace lancer {
namespace {

size_t texel_count(const Bitmap& bitmap) { return static_cast<size_t>(bitmap.size.area()); }

Rgb linear_value(const Bitmap& bitmap, size_t texel, bool is_srgb) {
  const Rgb value = texel_at(bitmap, texel).rgb;
  return is_srgb && !bitmap.high_range ? linear_from_srgb(value) : value;
}

/// An opaque image with the precision and the encoding of `like`.
template <class ValueAt>
Bitmap generated(const Bitmap& like, ImageSize size, const ValueAt& value_at) {
  require_within_limits(size);
  Bitmap result{.size = size, .high_range = like.high_range};
  const size_t count = texel_count(result);
  const bool in_bytes = !like.bytes.empty();
  require_memory((in_bytes ? 4.0 : 16.0) * static_cast<double>(count), "this image");
  in_bytes ? result.bytes.reserve(4 * count) : result.floats.reserve(4 * count);
  for (size_t texel = 0; texel < count; ++texel) {
    const Rgb color = value_at(texel);
    for (const float value : {color.r, color.g, color.b, 1.0F}) {
      in_bytes ? result.bytes.push_back(static_cast<uint8_t>(std::lround(255 * value)))
               : result.floats.push_back(value);
    }
  }
  return result;
}

template <class Predicate>
bool has_texel(const Bitmap& bitmap, Predicate holds) {
  for (size_t texel = 0; texel < texel_count(bitmap); ++texel) {
    if (holds(texel_at(bitmap, texel))) return true;
  }
  return false;
}

/// Where a direction is in pbrt-v4's square images (Clarberg's equal-area octahedral map, 2008).
Vec2 on_octahedron(Vec3 d) {
  const double radius = std::sqrt(std::max(0.0, 1 - std::abs(d.z)));
  const double v = radius * std::atan2(std::abs(d.y), std::abs(d.x)) * (2 / pi);
  const Vec2 p = d.z >= 0 ? Vec2{radius - v, v} : Vec2{1 - v, 1 - (radius - v)};
  return {0.5 * (1 + std::copysign(p.x, d.x)), 0.5 * (1 + std::copysign(p.y, d.y))};
}

}  // namespace

Bitmap baked(const Bitmap& bitmap, const std::function<Rgb(Rgb)>& value_of) {
  return baked(bitmap.size, [&](size_t texel) { return value_of(texel_at(bitmap, texel).rgb); });
}

Bitmap baked(ImageSize size, const std::function<Rgb(size_t)>& value_at) {
  return as_texture(generated({.high_range = true}, size, value_at));
}

Bitmap two_by_two(const std::array<Rgb, 4>& texels) {
  const auto [a, b, c, d] = texels;
  return {.size = {2, 2},
          .floats = {a.r, a.g, a.b, 1, b.r, b.g, b.b, 1, c.r, c.g, c.b, 1, d.r, d.g, d.b, 1},
          .high_range = true};
}

Rgb mean_of(const Bitmap& bitmap, bool is_srgb) {
  Vec3 sum;
  for (size_t texel = 0; texel < texel_count(bitmap); ++texel)
    sum += to_vec3(linear_value(bitmap, texel, is_srgb));
  return to_rgb(sum / static_cast<double>(texel_count(bitmap)));
}

bool is_plain_grey(const Bitmap& bitmap) {
  return !bitmap.has_alpha &&
         !has_texel(bitmap, [](Rgba texel) { return texel.rgb != grey(texel.rgb.r); });
}

std::optional<Bitmap> as_float_texture(const Bitmap& bitmap, bool is_v3) {
  if (is_v3 ? is_plain_grey(bitmap) : !bitmap.has_alpha) return std::nullopt;
  const bool shows_alpha = !is_v3 && has_holes(bitmap);
  return generated(bitmap, bitmap.size, [&](size_t texel) {
    const auto [color, alpha] = texel_at(bitmap, texel);
    if (is_v3) return grey(luminance(color));
    return shows_alpha ? grey(alpha) : color;
  });
}

Bitmap with_black_border(const Bitmap& bitmap) {
  const size_t width = bitmap.size.width;
  const size_t height = bitmap.size.height;
  return generated(bitmap, {bitmap.size.width + 2, bitmap.size.height + 2}, [&](size_t texel) {
    const size_t x = texel % (width + 2);
    const size_t y = texel / (width + 2);
    if (x == 0 || y == 0 || x > width || y > height) return black;
    return texel_at(bitmap, (y - 1) * width + x - 1).rgb;
  });
}

Bitmap to_latitude_longitude(const Bitmap& square_map) {
  const size_t side = square_map.size.width;
  const auto scale = static_cast<double>(side);
  const auto seen_at = [&](Vec2 place) {
    const double down = pi * place.y / scale;
    const double around = pi * place.x / scale;
    const Vec2 p = scale * on_octahedron({std::sin(down) * std::cos(around),
                                          std::sin(down) * std::sin(around), std::cos(down)});
    return linear_value(square_map,
                        std::min(static_cast<size_t>(p.y), side - 1) * side +
                            std::min(static_cast<size_t>(p.x), side - 1),
                        true);
  };
  const ImageSize size{2 * square_map.size.width, square_map.size.width};
  return generated({.high_range = true}, size, [&](size_t texel) {
    const size_t row = texel / (2 * side);
    const Vec2 corner{static_cast<double>(texel % (2 * side)), static_cast<double>(row)};
    Rgb color;
    for (const Vec2 within :
         {Vec2{0.125, 0.625}, Vec2{0.375, 0.125}, Vec2{0.625, 0.875}, Vec2{0.875, 0.375}})
      color += 0.25 * seen_at(corner + within);
    return color;
  });
}

double illuminance_from(const Bitmap& sky) {
  const auto [width, height] = sky.size;
  // The integral of the cosine over all that is above a row's top edge.
  const auto above = [&](int row) {
    return pi * square(std::sin(pi * std::min(0.5, 1.0 * row / height)));
  };
  double sum = 0;
  size_t texel = 0;
  for (int y = 0; 2 * y < height; ++y) {
    const double weight = (above(y + 1) - above(y)) / width;
    for (int x = 0; x < width; ++x) sum += weight * luminance(linear_value(sky, texel++, true));
  }
  return sum;
}

}  // namespace lancer

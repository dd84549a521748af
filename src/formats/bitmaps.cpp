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

/// An opaque image of linear values, from the index of each texel.
template <class ValueAt>
Bitmap generated(ImageSize size, const ValueAt& value_at) {
  require_within_limits(size);
  Bitmap result{.size = size, .high_range = true};
  const size_t count = texel_count(result);
  require_memory(16.0 * static_cast<double>(count), "this image");
  result.floats.reserve(4 * count);
  for (size_t texel = 0; texel < count; ++texel) {
    const Rgb color = value_at(texel);
    result.floats.insert(result.floats.end(), {color.r, color.g, color.b, 1.0F});
  }
  return result;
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
  return as_texture(
      generated(bitmap.size, [&](size_t texel) { return value_of(texel_at(bitmap, texel).rgb); }));
}

Bitmap with_gamma(const Bitmap& bitmap, double gamma) {
  return baked(bitmap, [&](Rgb c) {
    return to_rgb({std::pow(c.r, gamma), std::pow(c.g, gamma), std::pow(c.b, gamma)});
  });
}

Bitmap two_by_two(const std::array<Rgb, 4>& texels) {
  const auto [a, b, c, d] = texels;
  return {.size = {2, 2},
          .floats = {a.r, a.g, a.b, 1, b.r, b.g, b.b, 1, c.r, c.g, c.b, 1, d.r, d.g, d.b, 1},
          .high_range = true};
}

Rgba mean_of(const TextureImage& image, bool is_srgb) {
  Vec3 sum;
  double alpha = 0;
  image.for_each_band([&](const Bitmap& band, int) {
    for (size_t texel = 0; texel < texel_count(band); ++texel) {
      sum += to_vec3(linear_value(band, texel, is_srgb));
      alpha += texel_at(band, texel).alpha;
    }
  });
  const auto count = static_cast<double>(image.size().area());
  return {to_rgb(sum / count), static_cast<float>(alpha / count)};
}

bool is_plain_grey(const Bitmap& bitmap) {
  for (size_t texel = 0; texel < texel_count(bitmap); ++texel) {
    const Rgb color = texel_at(bitmap, texel).rgb;
    if (color != grey(color.r)) return false;
  }
  return !bitmap.has_alpha;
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
  return generated(size, [&](size_t texel) {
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

#include "scene/sky.h"

#include <array>

namespace lancer::scene {
namespace {

constexpr int sectors = 32;

Rgb texel_of(const Bitmap& image, size_t index) {
  const auto channel = [&](size_t k) {
    return image.bytes.empty() ? image.floats[4 * index + k]
                               : static_cast<float>(image.bytes[4 * index + k]) / 255;
  };
  const Rgb stored{channel(0), channel(1), channel(2)};
  return image.high_range ? stored : linear_from_srgb(stored);
}

float brightest_wall(const std::array<double, sectors>& from_sector) {
  double brightest = 0;
  for (int wall = 0; wall < sectors; ++wall) {
    double light = 0;
    for (int i = 0; i < sectors; ++i)
      light += from_sector[i] * std::max(0.0, std::cos(2 * pi * (i - wall) / sectors));
    brightest = std::max(brightest, light);
  }
  return static_cast<float>(brightest);
}

}  // namespace

MeteredSky metered(std::shared_ptr<const Bitmap> image) {
  const auto [width, height] = image->size;
  // A narrow image is read as if it were stretched, so that every sector has some of it.
  const int columns = width * ((sectors + width - 1) / width);
  Vec3 on_floor;
  std::array<double, sectors> from_sector{};
  for (int y = 0; y < height; ++y) {
    const double top = pi * y / height;
    const double bottom = pi * (y + 1) / height;
    // The integrals over the row of the cosine to a floor and to a wall, over pi.
    const auto upper = [](double angle) { return square(std::sin(std::min(angle, pi / 2))); };
    const auto sideways = [](double angle) { return angle - std::sin(2 * angle) / 2; };
    const double to_floor = (upper(bottom) - upper(top)) / columns;
    const double to_wall = (sideways(bottom) - sideways(top)) / columns;
    for (int x = 0; x < columns; ++x) {
      const Rgb light = texel_of(*image, int64_t{y} * width + x / (columns / width));
      on_floor += to_floor * to_vec3(light);
      from_sector[x * sectors / columns] += to_wall * average(light);
    }
  }
  const float level = (average(to_rgb(on_floor)) + brightest_wall(from_sector)) / 2;
  return {std::move(image), to_rgb(on_floor), level};
}

}  // namespace lancer::scene

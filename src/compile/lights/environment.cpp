#include "compile/lights/environment.h"

#include <numeric>

#include <tbb/parallel_for.h>

namespace lancer::compile {
namespace {

constexpr int irradiance_width = 32, irradiance_height = 16;

Vec2 texel_center(int x, int y, int width, int height) {
  return {(x + 0.5) / width, (y + 0.5) / height};
}

/// Filtering spreads a texel over its neighbours, an eighth to each along each axis.
void write_mean_brightness(const kernel::TextureMap& image, int y, std::span<float> means) {
  const auto at = [&](int x, int row) {
    return average(
        max(black, texel(image, std::clamp(row, 0, image.height - 1) * image.width + x).rgb));
  };
  std::vector<float> columns(image.width);
  for (int x = 0; x < image.width; ++x)
    columns[x] = 0.75F * at(x, y) + 0.125F * (at(x, y - 1) + at(x, y + 1));
  for (int x = 0; x < image.width; ++x) {
    means[x] = 0.75F * columns[x] + 0.125F * (columns[x > 0 ? x - 1 : image.width - 1] +
                                              columns[x + 1 < image.width ? x + 1 : 0]);
  }
}

}  // namespace

EnvironmentTables::EnvironmentTables(const scene::Light& light, const kernel::TextureMap& image,
                                     scene::Mode mode)
    : environment_{.image = image, .color = light.color, .frame = light.frame} {
  if (mode == scene::Mode::classic) {
    tabulate_irradiance();
  } else if (!light.is_even) {
    tabulate_brightness();
  }
}

kernel::Environment EnvironmentTables::view() const {
  kernel::Environment result = environment_;
  result.irradiance = {.floats = irradiance_.data(),
                       .width = irradiance_width,
                       .height = irradiance_height,
                       .linear_filter = true};
  result.rows = rows_.view();
  result.columns = columns_.view();
  return result;
}

Rgb white_floor_color(const kernel::Environment& sky, Vec3 up) {
  if (sky.disc > 0)
    return sky.disc * (2 - sky.disc) * std::max(0.0, dot(sky.frame.z, up)) * sky.color;
  const int width = std::max(sky.image.width, 128);
  const int height = std::max(sky.image.height, 64);
  const Vec3 normal = sky.frame.to_local(up);
  Vec3 sum;
  for (int y = 0; y < height; ++y) {
    const double solid_angle =
        2 * pi / width * (std::cos(pi * y / height) - std::cos(pi * (y + 1) / height));
    for (int x = 0; x < width; ++x) {
      const Vec2 uv = texel_center(x, y, width, height);
      const double cosine = dot(normal, kernel::direction_at(uv));
      if (cosine > 0) sum += solid_angle * cosine * to_vec3(look_up_sky(sky.image, uv));
    }
  }
  return sky.color * to_rgb(sum / pi);
}

void EnvironmentTables::tabulate_brightness() {
  const kernel::TextureMap& image = environment_.image;
  const auto sine_of = [&](int y) { return std::sin(pi * (y + 0.5) / image.height); };
  columns_ = {image.height, image.width};
  std::vector<double> row_weights(image.height);
  tbb::parallel_for(0, image.height, [&](int y) {
    const std::span<float> means = columns_.room(y);
    write_mean_brightness(image, y, means);
    row_weights[y] = sine_of(y) * std::reduce(means.begin(), means.end(), 0.0);
  });
  // Scattered rays find the even part of a sky well enough, so light samples favour what stands
  // out of it (Karlík et al., "MIS Compensation", 2019).
  const double mean =
      std::reduce(row_weights.begin(), row_weights.end()) * pi / 2 / image.width / image.height;
  tbb::parallel_for(0, image.height, [&](int y) {
    std::vector<double> weights(columns_.room(y).begin(), columns_.room(y).end());
    for (double& weight : weights) weight = std::max(weight - mean, weight / 4);
    row_weights[y] = sine_of(y) * columns_.set(y, weights);
  });
  rows_ = {1, image.height};
  rows_.set(0, row_weights);
}

void EnvironmentTables::tabulate_irradiance() {
  // The sky is first gathered into patches, since each normal must look at all of it.
  constexpr int width = 64, height = 32;
  const kernel::TextureMap& image = environment_.image;
  const int across = std::max(1, (image.width + width - 1) / width);
  const int down = std::max(1, (image.height + height - 1) / height);
  std::vector<std::pair<Vec3, Rgb>> patches(size_t{width} * height);
  tbb::parallel_for(0, width * height, [&](int patch) {
    const int column = patch % width;
    const int row = patch / width;
    Rgb sum;
    for (int i = 0; i < across * down; ++i) {
      sum += look_up_sky(image, texel_center(column * across + i % across, row * down + i / across,
                                             width * across, height * down));
    }
    const double solid_angle =
        2 * pi / width * (std::cos(pi * row / height) - std::cos(pi * (row + 1) / height));
    patches[patch] = {kernel::direction_at(texel_center(column, row, width, height)),
                      solid_angle / pi / (across * down) * sum};
  });
  for (int i = 0; i < irradiance_width * irradiance_height; ++i) {
    const Vec3 normal = kernel::direction_at(texel_center(
        i % irradiance_width, i / irradiance_width, irradiance_width, irradiance_height));
    Rgb sum;
    for (const auto& [direction, light] : patches)
      sum += std::max(0.0, dot(normal, direction)) * light;
    irradiance_.insert(irradiance_.end(), {sum.r, sum.g, sum.b, 1});
  }
}

}  // namespace lancer::compile

#include "compile/lights/environment.h"

#include <numeric>

#include <tbb/parallel_for.h>

#include "kernel/light/environment_sampling.h"

namespace lancer::compile {
namespace {

constexpr int irradiance_width = 32, irradiance_height = 16;

Vec2 texel_center(int x, int y, int width, int height) {
  return {(x + 0.5) / width, (y + 0.5) / height};
}

}  // namespace

EnvironmentTables::EnvironmentTables(const scene::Light& light, const kernel::TextureMap& image,
                                     scene::Mode mode)
    : environment_{.image = image, .color = light.color, .frame = light.frame} {
  if (mode == scene::Mode::classic || light.is_room) tabulate_irradiance();
  if (!light.is_room) tabulate_brightness();
}

kernel::Environment EnvironmentTables::view() const {
  kernel::Environment result = environment_;
  result.irradiance = {.floats = irradiance_.data(),
                       .width = irradiance_width,
                       .height = irradiance_height,
                       .linear_filter = true};
  result.rows = rows_.view();
  result.columns = columns_.view();
  result.row_scales = row_scales_;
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
    const std::span<float> row = columns_.room(y);
    for (int x = 0; x < image.width; ++x) row[x] = average(sky_texel(image, x, y));
    row_weights[y] = sine_of(y) * std::reduce(row.begin(), row.end(), 0.0);
  });
  const double texels = 1.0 * image.width * image.height;
  environment_.mean_brightness =
      static_cast<float>(std::reduce(row_weights.begin(), row_weights.end()) * pi / 2 / texels);
  tbb::parallel_for(0, image.height, [&](int y) {
    std::vector<double> weights(image.width);
    std::ranges::transform(columns_.room(y), weights.begin(), [&](float brightness) {
      return kernel::sampling_weight(brightness, environment_.mean_brightness);
    });
    row_weights[y] = sine_of(y) * columns_.set(y, weights);
  });
  rows_ = {1, image.height};
  const double total = rows_.set(0, row_weights);
  for (int y = 0; y < image.height; ++y)
    row_scales_.push_back(total > 0 ? static_cast<float>(sine_of(y) * texels / total) : 0);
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

#pragma once

#include "formats/load.h"
#include "support/pictures.h"

// Published scenes come with a picture that Tungsten made of them.

namespace lancer::test {

/// The median relative error over an 8 × 8 grid of block means.
inline double error_against_tungsten(const std::filesystem::path& scene, ImageSize size,
                                     std::optional<int> depth) {
  Diagnostics diagnostics;
  const Options options{.view = {.size = size}, .samples = 64, .depth = depth, .no_denoise = true};
  const Image ours = job::Renderer(load_scene(scene, diagnostics), options).render().image;
  const Image theirs = to_image(read_bitmap(scene.parent_path() / "TungstenRender.exr"));
  const auto block = [](const Image& image, int index) {
    const int width = image.width() / 8;
    const int height = image.height() / 8;
    double sum = 0;
    for (int i = 0; i < width * height; ++i)
      sum += average(image.at(index % 8 * width + i % width, index / 8 * height + i / width).rgb);
    return sum / (width * height);
  };
  std::vector<double> errors(64);
  for (int i = 0; i < 64; ++i) errors[i] = std::abs(block(ours, i) / block(theirs, i) - 1);
  std::ranges::sort(errors);
  return (errors[31] + errors[32]) / 2;
}

}  // namespace lancer::test

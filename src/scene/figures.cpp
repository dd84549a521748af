#include "scene/figures.h"

#include "scene/patterns.h"

namespace lancer::scene {
namespace {

TextureMap figure(Pattern pattern, const Affine& frame) {
  TextureMap map = pattern_map(pattern, true);
  const Rgb light = map.first.color;
  const Rgb dark = map.second.color;
  map.first = {white};
  map.second = {{dark.r / light.r, dark.g / light.g, dark.b / light.b}};
  map.space = TextureSpace::world;
  map.frame = frame;
  return map;
}

TextureMap noise_bumps(const Affine& axes, Vec3 cell, double slope) {
  TextureMap map = pattern_map(Pattern::noise, false);
  map.space = TextureSpace::world;
  map.frame = axes * scaling(cell);
  map.octaves = 2;
  map.height_unit = HeightUnit::world;
  map.height = slope * min_component(cell);
  return map;
}

/// One bead, from the groove under it to the groove over it.
Bitmap bead_profile() {
  constexpr int rows = 32;
  Bitmap profile{.size = {rows, rows}};
  for (int i = 0; i < rows * rows; ++i) {
    const int y = i / rows;
    const auto level = static_cast<uint8_t>(std::lround(255 * std::sin(pi * (y + 0.5) / rows)));
    profile.bytes.insert(profile.bytes.end(), {level, level, level, 255});
  }
  return profile;
}

}  // namespace

Stock stock_around(const Bounds& bounds) {
  if (bounds.is_empty() || max_component(bounds.size()) == 0) return {};
  const Vec3 size = max(bounds.size(), splat(max_component(bounds.size()) / 50));
  std::array order{2, 1, 0};
  std::ranges::stable_sort(order, {}, [&](int axis) { return size[axis]; });
  return {{unit_axis(order[0]), unit_axis(order[1]), unit_axis(order[2]), bounds.center()},
          {size[order[0]], size[order[1]], size[order[2]]}};
}

/// A plank is sawn beside the heart of its tree and not quite along it, which arches its grain.
TextureMap wood_grain(const Stock& stock, double rings_across) {
  const Vec3 heart{-0.5 * stock.size.x - 0.25 * stock.size.y, 0.12 * stock.size.y, 0};
  return figure(Pattern::wood, stock.axes * translation(heart) * rotation({0.3, 1, 0}, 0.07) *
                                   scaling(splat(stock.size.y / rings_across)));
}

TextureMap marble_veins(const Stock& stock) {
  return figure(Pattern::marble,
                stock.axes * rotation({0.4, 1, 0.5}, 1) * scaling(splat(stock.size.y / 2.5)));
}

TextureMap scratches(const Stock& stock, double slope) {
  const double width = stock.size.z / 900;
  return noise_bumps(stock.axes, {width, width, 160 * width}, slope);
}

TextureMap grains(const Stock& stock, double slope) {
  return noise_bumps(stock.axes * rotation({1, 2, 3}, 1), splat(stock.size.z / 170), slope);
}

TextureMap layer_lines(Description& scene, double height, Vec3 up, double floor) {
  // A nozzle is about twice as wide as a layer is high.
  constexpr double line_width = 2, bulge = 0.22;
  const Basis axes = basis_around(up);
  static const TextureImage::Shared bead = TextureImage::of(bead_profile());
  return {.texture = scene.textures.add({.image = bead}),
          .linear_filter = true,
          .height_unit = HeightUnit::world,
          .height = bulge * height,
          .space = TextureSpace::world,
          .frame = Affine{axes.x, axes.y, axes.z, floor * up} * rotation({0, 0, 1}, pi / 4) *
                   scaling(height * Vec3{line_width, line_width, 1})};
}

}  // namespace lancer::scene

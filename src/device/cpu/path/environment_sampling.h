#pragma once

#include "device/cpu/ray_batch.h"
#include "kernel/light/environment.h"

namespace lancer::cpu {

/// A binary search for where running sums reach `u`. It goes a step at a time, so that many
/// searches can wait for memory together.
struct SumSearch {
  const float* sums = nullptr;
  double u = 0;
  size_t cell = 0;

  /// Call with `count` going from the number of cells down to 2, by `count -= count / 2`.
  void narrow(size_t count) {
    cell += static_cast<size_t>(sums[cell + count / 2] <= u) * (count / 2);
  }

  /// From 0 to 1, across `count` cells.
  double position(size_t count) const {
    const double within =
        std::clamp((u - sums[cell]) / (sums[cell + 1] - sums[cell]), 1e-9, 1 - 1e-9);
    return (static_cast<double>(cell) + within) / static_cast<double>(count);
  }
};

/// Turns the random numbers in each listed point's `uv` into a place in the image, by brightness.
inline void choose_places(const Environment& sky, const RayList& rays, PerRay<SkyPoint>& points,
                          PerRay<SumSearch>& searches) {
  const auto finish = [&](size_t cells, double Vec2::* coordinate) {
    for (size_t count = cells; count > 1; count -= count / 2) {
      for (const int i : rays) searches[i].narrow(count);
    }
    for (const int i : rays) points[i].uv.*coordinate = searches[i].position(cells);
  };
  for (const int i : rays) searches[i] = {sky.row_sums.data(), points[i].uv.y};
  finish(sky.image.height, &Vec2::y);
  for (const int i : rays) searches[i] = {sums_of_row(sky, points[i].uv.y).data(), points[i].uv.x};
  finish(sky.image.width, &Vec2::x);
}

/// The same for any environment, and then finds each point's direction.
inline void sample(const Environment& sky, const RayList& rays, PerRay<SkyPoint>& points,
                   PerRay<SumSearch>& searches) {
  if (sky.disc > 0) {
    for (const int i : rays) points[i].direction = uniform_cone(points[i].uv, sky.disc);
    return;
  }
  choose_places(sky, rays, points, searches);
  for (const int i : rays) {
    prefetch(sky.image, points[i].uv);
    points[i].direction = direction_at(points[i].uv);
  }
}

}  // namespace lancer::cpu

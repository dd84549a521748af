#pragma once

#include "device/cpu/ray_batch.h"
#include "kernel/integrator/classic/settings.h"

namespace lancer::cpu {

/// A square number of samples is the lab's regular grid of cell centres; any other is a lattice.
inline Vec2 offset_in_pixel(const ClassicSettings& settings, uint32_t index) {
  if (settings.samples == 1) return {};
  const uint32_t side = settings.grid_side;
  const uint32_t row = side == 0 ? 0 : index / side;
  const Vec2 cell = side == 0 ? lattice_point(static_cast<int>(index),
                                              static_cast<int>(settings.samples), {0.5, 0.5})
                              : Vec2{(index - row * side + 0.5) / side, (row + 0.5) / side};
  return {settings.filter.offset(cell.x), settings.filter.offset(cell.y)};
}

inline Ray classic_camera_ray(const Camera& camera, const ClassicSettings& settings,
                              const PixelSample& sample) {
  const Vec2 shift = uniform_point(pixel_key(settings.seed, sample));
  return camera_ray(camera,
                    Vec2{sample.x + 0.5, sample.y + 0.5} + offset_in_pixel(settings, sample.index),
                    plastic_point(sample.index, shift));
}

/// The same for a batch. With no lens, the last loop vectorises.
inline void aim_camera_rays(const Camera camera, const ClassicSettings& settings,
                            const PerRay<PixelSample>& samples, int count, RayBatch& rays) {
  rays.count = count;
  if (camera.lens_radius > 0) {
    for (int i = 0; i < count; ++i)
      rays.set(i, classic_camera_ray(camera, settings, samples[i]), infinity);
    return;
  }
  PerRay<Vec2> places;
  // A pixel's samples are side by side, so most have the offset of one in the pixel before.
  PerRay<Vec2> offsets;
  const auto period = static_cast<int>(settings.samples);
  for (int i = 0; i < count; ++i) {
    const bool repeats = i >= period && samples[i - period].index == samples[i].index;
    offsets[i] = repeats ? offsets[i - period] : offset_in_pixel(settings, samples[i].index);
    places[i] = Vec2{samples[i].x + 0.5, samples[i].y + 0.5} + offsets[i];
  }
  for (int i = 0; i < count; ++i) rays.set(i, camera_ray(camera, places[i], {}), infinity);
}

}  // namespace lancer::cpu

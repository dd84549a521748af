#pragma once

#include "kernel/texture/noise.h"
#include "kernel/texture/texture.h"

// Each takes a point in the pattern's own space, and gives a share from 0 to 1.

namespace lancer::kernel {

template <class Float>
inline Float smoothstep(float from, float to, Float x) {
  const Float t = clamp((x - from) * (1 / (to - from)), 0, 1);
  return t * t * (3 - 2 * t);
}

template <class Real>
inline FloatOf<Real> checker(Vector3<Real> p) {
  // Or a face that lies between two layers of cubes would speckle.
  constexpr double bias = 1e-5;
  const Real sum = floor(p.x + bias) + floor(p.y + bias) + floor(p.z + bias);
  return FloatOf<Real>(sum - 2 * floor(0.5 * sum));
}

/// A year's ring darkens slowly and ends sharply. Long pores run along the trunk.
template <class Float>
inline Float wood(const TextureMap& map, Vector3<Float> p) {
  const auto stretched = [&](float across, float along) {
    return Vector3<Float>{across * p.x, across * p.y, along * p.z};
  };
  const Float radius = sqrt(p.x * p.x + p.y * p.y) +
                       map.distortion * 0.9F * fractal_noise(stretched(0.16F, 0.03F), map.octaves);
  const auto weather = perlin_noise<Float>({0.37F * radius, 0.5F, 0.5F});
  const Float season = wrap_unit(radius + map.distortion * 0.5F * weather);
  const Float late = smoothstep(0.25F, 0.88F, season) * (1 - smoothstep(0.88F, 1, season));
  const Float pores = smoothstep(0, 0.8F, perlin_noise(stretched(7, 0.3F)));
  return clamp(0.12F + (0.55F + 0.2F * weather) * late + 0.3F * pores +
                   0.15F * perlin_noise(stretched(0.6F, 0.05F)),
               0, 1);
}

/// Thin veins of uneven strength, in a faint cloud.
template <class Float>
inline Float marble(const TextureMap& map, Vector3<Float> p) {
  const Float bend = fractal_noise(p, map.octaves + 2);
  const Float near = abs(2 * wrap_unit(p.x + map.distortion * 0.8F * bend) - 1);
  const Float cloud = fractal_noise(Float(1.7F) * p + splat<Float>(11.3F), map.octaves);
  const Float vein = square(square(square(near)));
  return clamp((0.65F + 0.45F * cloud) * (0.75F * square(vein) + 0.4F * near * near * near) +
                   0.1F * (cloud + 0.4F),
               0, 1);
}

/// Trilinear between the centres of cells. It may be over 1.
template <class Float>
inline Float grid_value(const TextureMap& map, Vector3<Float> p) {
  using Int = IntOf<Float>;
  struct Axis {
    Int low, step;
    Float share, presence;
  };
  const auto along = [&](Float x, int size, int stride) {
    const Float cells = x * Float(size);
    const Float place = clamp(cells - 0.5F, 0, Float(size - 1));
    const Int low = min(Int(place), size - 1);
    const Float faded = map.grid_fades ? min(min(cells, size - cells) + 0.5F, 1) : 1;
    return Axis{low * stride, select(low + 1 < size, Int(stride), 0), place - Float(low),
                select(x >= 0 && x <= 1, faded, 0)};
  };
  const Axis x = along(p.x, map.width, 1);
  const Axis y = along(p.y, map.height, map.width);
  const Axis z = along(p.z, map.depth, map.width * map.height);
  const auto blend = [](const Axis& axis, Int start, auto value_at) {
    const Float low = value_at(start + axis.low);
    return low + axis.share * (value_at(start + axis.low + axis.step) - low);
  };
  return x.presence * y.presence * z.presence * blend(z, Int(0), [&](Int sheet) {
           return blend(y, sheet, [&](Int row) {
             return blend(x, row, [&](Int cell) { return gather(map.floats, cell); });
           });
         });
}

}  // namespace lancer::kernel

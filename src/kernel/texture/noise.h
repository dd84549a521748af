#pragma once

#include "kernel/sampler/sobol.h"

namespace lancer::kernel {
namespace lattice {

/// A point, as the unit cube that it is in and its place there.
template <class Float>
struct Cell {
  Vector3<UIntOf<Float>> corner;
  Vector3<Float> within;

  explicit Cell(Vector3<Float> p) {
    constexpr float farthest = 1e9F;
    p = min(max(p, splat<Float>(-farthest)), splat<Float>(farthest));
    const Vector3<Float> whole{floor(p.x), floor(p.y), floor(p.z)};
    corner = cast<UIntOf<Float>>(cast<IntOf<Float>>(whole));
    within = p - whole;
  }

  /// A random point of the unit cube, which belongs to the cell that is this many steps away.
  Vector3<Float> random(int x, int y, int z) const {
    const auto step = [](int by) { return static_cast<uint32_t>(by); };
    const UIntOf<Float> bits =
        mix_bits32((corner.x + step(x)) * 0x8da6b343U + (corner.y + step(y)) * 0xd8163841U +
                   (corner.z + step(z)) * 0xcb1ab31fU + 1U);
    const auto field = [&](int k) { return Float(bits >> 10 * k & 1023U) * (1.0F / 1023); };
    return {field(0), field(1), field(2)};
  }
};

}  // namespace lattice

/// Perlin, "Improving Noise" (2002), with hashed gradients. It stays between about -1 and 1.
template <class Float>
[[gnu::noinline, gnu::flatten]] Float perlin_noise(const Vector3<Float>& p) {
  const lattice::Cell<Float> cell(p);
  const auto fade = [](Float t) { return t * t * t * (10 + t * (6 * t - 15)); };
  const Vector3<Float> far{fade(cell.within.x), fade(cell.within.y), fade(cell.within.z)};
  Float sum = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const int x = corner % 2;
    const int y = corner / 2 % 2;
    const int z = corner / 4;
    const Float weight =
        (x == 0 ? 1 - far.x : far.x) * (y == 0 ? 1 - far.y : far.y) * (z == 0 ? 1 - far.z : far.z);
    sum += weight * dot(cell.random(x, y, z) - splat<Float>(0.5F),
                        cell.within - Vector3<Float>{Float(x), Float(y), Float(z)});
  }
  return 3 * sum;
}

/// Each octave is twice as fine as the last, and half as strong.
template <class Float>
inline Float fractal_noise(Vector3<Float> p, int octaves) {
  Float sum = 0;
  float strength = 1;
  for (int i = 0; i < octaves; ++i) {
    sum += strength * perlin_noise(p);
    strength /= 2;
    // Turned and shifted, so that the lattices do not line up.
    p = Vector3<Float>{1.6F * p.y + 1.2F * p.z + 0.37F, 1.2F * p.y - 1.6F * p.z + 0.61F,
                       2 * p.x + 0.83F};
  }
  return sum;
}

/// Worley, "A Cellular Texture Basis Function" (1996): the distance to the nearest point.
template <class Float>
inline Float cell_noise(Vector3<Float> p) {
  const lattice::Cell<Float> cell(p);
  Float nearest = 3;
  for (int i = 0; i < 27; ++i) {
    const int x = i % 3 - 1;
    const int y = i / 3 % 3 - 1;
    const int z = i / 9 - 1;
    nearest = min(nearest, length_squared(Vector3<Float>{Float(x), Float(y), Float(z)} +
                                          cell.random(x, y, z) - cell.within));
  }
  return sqrt(nearest);
}

}  // namespace lancer::kernel

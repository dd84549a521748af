#pragma once

#include <bit>

#include "kernel/sampler/sobol.h"
#include "math/ray.h"

// For choices whose number is not known beforehand, or that a shadow ray must make too.

namespace lancer::kernel {

template <class Real>
inline UIntOf<Real> ray_key(const Ray3<Real>& ray) {
  UIntOf<Real> key = 0;
  for (const Real& value : {ray.origin.x, ray.origin.y, ray.origin.z, ray.direction.x,
                            ray.direction.y, ray.direction.z})
    key = mix_bits32(key + std::bit_cast<UIntOf<Real>>(FloatOf<Real>(value)));
  return key;
}

/// In [0, 1).
template <class Float>
inline Float hashed_fraction(UIntOf<Float> key) {
  return Float(mix_bits32(key * 0x9e3779b9U) >> 8) * 0x1p-24F;
}

}  // namespace lancer::kernel

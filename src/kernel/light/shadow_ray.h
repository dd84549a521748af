#pragma once

#include "kernel/bsdf/material_point.h"

namespace lancer::kernel {

/// A smooth-shaded triangle that leans away from the light would shadow itself, in teeth. Its
/// shadow rays start higher, by this share of its `lift`. It fades in, so that other shadows stay
/// where the true surface puts them.
template <class Real>
inline Real lift_share(Vector3<Real> geometric_normal, Vector3<Real> to_light) {
  constexpr double fade_cosine = 0.25;
  return clamp(1 - dot(geometric_normal, to_light) * (1 / fade_cosine), 0, 1);
}

/// Stops a shadow ray just short, so that a light set into a wall is not hidden by it.
template <class Real>
inline Real shadow_t_max(Real distance, Real ray_offset) {
  return max(0, distance * (1 - 0x1p-17) - ray_offset);
}

/// Light comes the other way, so a single-sided face stops it if it is turned towards the light.
template <class Real>
inline UIntOf<Real> material_that_light_meets(const Scene& scene,
                                              const BasicInteraction<Real>& surface) {
  return select(is_single_sided(scene, surface), surface.other_side, surface.material);
}

}  // namespace lancer::kernel

#pragma once

#include "kernel/integrator/path/state.h"
#include "kernel/light/shadow_ray.h"
#include "kernel/medium/absorption.h"

// For shadow rays that have met nothing opaque.

namespace lancer::kernel {

/// The share of light that gets from a clear surface, at `t`, to the ray's origin. The ray is not
/// bent, and goes on in the new `medium`.
template <class Real, class Float = FloatOf<Real>>
inline Spectrum<Float> shade_shadow(const Scene& scene, const Vector3<Real>& direction, Real t,
                                    const BasicInteraction<Real>& surface, UIntOf<Real>& medium) {
  const Spectrum<Float> unabsorbed = transmittance(
      scene.materials, select(surface.bounds_medium, surface.medium_before, medium), t);
  medium = select(surface.bounds_medium, surface.medium_after, medium);
  const BsdfInputs<Float> inputs =
      bsdf_inputs(scene, surface, material_that_light_meets(scene, surface));
  // Without glass, only the alpha lets light through.
  if (!any(max_component(inputs.point.transparent) > 0))
    return (1 - inputs.point.alpha) * unabsorbed;
  return unabsorbed * make_bsdf(scene, inputs, surface, direction).passed;
}

/// A short ray through the point that was sampled on an emitter, and its length.
inline std::pair<Ray, double> probe_ray(const Ray& shadow_ray, double distance) {
  const double margin = 0x1p-11 * std::abs(distance);
  return {{shadow_ray.at(distance - margin), shadow_ray.direction}, 2 * margin};
}

/// What that ray sees of the emitter: nothing if it is cut away there, or another is seen instead.
inline Rgb shade_probe(const Scene& scene, const Ray& ray, double t, const Hit& hit,
                       uint32_t emitter) {
  if (hit.primitive == none || emitter_of(scene.emitters, scene.geometry, hit) != emitter)
    return black;
  const SurfaceInteraction surface = compute_interaction(scene, ray, t, hit, Detail::textured);
  return surface.is_inner ? black : emission_at(scene, scene.materials[surface.material], surface);
}

}  // namespace lancer::kernel

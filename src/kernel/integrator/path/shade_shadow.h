#pragma once

#include "kernel/integrator/path/state.h"
#include "kernel/light/shadow_ray.h"
#include "kernel/medium/absorption.h"
#include "kernel/sampler/hashing.h"

// For shadow rays that have met nothing opaque.

namespace lancer::kernel {

/// A shadow ray's way through thin walls.
template <class Float>
struct WallCrossing {
  UIntOf<Float> spare_bounces = 0U;
  Vector3<Float> entry;  ///< The direction that it came with.
  Float t_max = 0;       ///< What it had left to go. 0 unless it is within a wall.
};

/// The share of light that gets from a clear surface, at `t`, to the ray's origin. The ray is then
/// the rest of the way, in the new `medium`. It is only bent within a wall, and if it meets nothing
/// there, the wall is too thick.
template <class Real, class Float = FloatOf<Real>>
inline Spectrum<Float> shade_shadow(const Scene& scene, const ThinWalls& walls,
                                    const BasicInteraction<Real>& surface, Real t, Ray3<Real>& ray,
                                    Real& t_max, UIntOf<Real>& medium, WallCrossing<Float>& wall) {
  using Bool = Mask<Float>;
  const Spectrum<Float> unabsorbed = transmittance(
      scene.materials, select(surface.bounds_medium, surface.medium_before, medium), t);
  medium = select(surface.bounds_medium, surface.medium_after, medium);
  const BsdfInputs<Float> inputs =
      bsdf_inputs(scene, surface, material_that_light_meets(scene, surface));
  const Bool is_within = wall.t_max > 0;
  ray.origin = surface.offset_origin(-1);
  t_max = max(select(is_within, Real(wall.t_max), t_max) - t, 0);
  // Without glass, only the alpha lets light through.
  if (!any(max_component(inputs.point.transparent) > 0))
    return select(is_within, 0, 1 - inputs.point.alpha) * unabsorbed;

  const Bsdf<Float> bsdf = make_bsdf(scene, inputs, surface, ray.direction);
  const Vector3<Float> bent = bsdf.at.frame.to_world(bsdf.refracted_wi);
  const Float passed = select(is_within, 0, max_component(bsdf.passed));
  const Bool may_refract =
      walls.max_length > 0 && ((!is_within && wall.spare_bounces >= 2U && t_max > 0) ||
                               (is_within && walls.is_crossed(wall.entry, Float(t), bent)));
  const Float refracted = select(may_refract, max_component(bsdf.refracted), 0);
  // Glass that is only partly there does both.
  const Bool refracts = (passed + refracted) * hashed_fraction<Float>(ray_key(ray)) < refracted;
  const Bool enters = refracts && !is_within;
  const Vector3<Float> onward = select(enters, bent, wall.entry);
  wall = {select(enters, wall.spare_bounces - 2U, wall.spare_bounces), cast<Float>(ray.direction),
          select(enters, Float(t_max), 0)};
  ray.direction = select(refracts, normalize_or(cast<Real>(onward), ray.direction), ray.direction);
  t_max = select(enters, min(t_max, Real(walls.max_length)), t_max);
  return (passed + refracted) / max(select(refracts, refracted, passed), 1e-30F) *
         (unabsorbed * select(refracts, bsdf.refracted, bsdf.passed));
}

/// A short ray through the point that was sampled on an emitter, and its length.
template <class Real>
inline std::pair<Ray3<Real>, Real> probe_ray(const Ray3<Real>& shadow_ray, Real distance) {
  const Real margin = 0x1p-11 * abs(distance);
  return {{shadow_ray.at(distance - margin), shadow_ray.direction}, 2 * margin};
}

/// What that ray sees of the emitter: nothing if it is cut away there, or another is seen instead.
template <class Real, class Float = FloatOf<Real>>
inline Spectrum<Float> shade_probe(const Scene& scene, const Ray3<Real>& ray, Real t,
                                   const Hit& hit, uint32_t emitter) {
  if (hit.primitive == none || emitter_of(scene.emitters, scene.geometry, hit) != emitter)
    return {};
  const BasicInteraction<Real> surface = compute_interaction(scene, ray, t, hit, Detail::textured);
  if (surface.is_inner) return {};
  return emission_at(scene, scene.materials[lane(surface.material, 0)], surface);
}

}  // namespace lancer::kernel

#pragma once

#include "kernel/bsdf/dispersion.h"
#include "kernel/integrator/path/caustics.h"
#include "kernel/integrator/path/direct_light.h"
#include "kernel/integrator/path/scatter.h"
#include "kernel/medium/absorption.h"

namespace lancer::kernel {
namespace shading {

/// Fog is not a medium here: as in classic mode, it only veils what the camera sees.
template <class Float, class Observer, class Real>
inline void attenuate(const PathGlobals<Observer>& globals, const BasicInteraction<Real>& surface,
                      Real t, Path<Float>& path) {
  const Scene& scene = globals.scene;
  path.medium = select(surface.bounds_medium, surface.medium_before, path.medium);
  path.throughput *= transmittance(scene.materials, path.medium, t);
  if (scene.fog.kind == FogKind::off) return;
  const Mask<Float> is_veiled = path.is(PathFlag::delta);
  Float clear = 1;
  for_each_lane(is_veiled,
                [&](int i) { set_lane(clear, i, float(clarity(scene.fog, lane(t, i)))); });
  add_light(globals, path, is_veiled, Term::fog,
            (1 - clear) / path.eta_scale * cast<Float>(scene.fog.color));
  path.throughput = clear * path.throughput;
}

/// What the camera sees through the back of a face must not lie in that face's shade. For such a
/// path, the faces that are turned away from the camera are not there from either side.
template <class Float, class Real>
inline void cull(const Scene& scene, const BasicInteraction<Real>& surface, Float& alpha,
                 Path<Float>& path) {
  const Mask<Float> sets_flag = path.bounces == 0U && alpha == 0;
  const Mask<Float> has_flag = path.bounces > 0U && path.is(PathFlag::behind_culled_face);
  if (!any(sets_flag || has_flag)) return;
  const Mask<Float> is_single = is_single_sided(scene, surface);
  const Float own_alpha =
      look_up_each(surface.material, [&](uint32_t i) { return scene.materials[i].alpha; });
  path.set(sets_flag && is_single && own_alpha == 0, PathFlag::behind_culled_face);
  const Vector3<Real> from_camera = surface.position - cast<Real>(scene.camera.position);
  alpha = select(has_flag && is_single && dot(surface.geometric_normal, from_camera) > 0, 0, alpha);
}

template <class Float, class Observer, class Real>
[[gnu::noinline, gnu::flatten]] void add_emission(const PathGlobals<Observer>& globals,
                                                  const Ray3<Real>& ray,
                                                  const BasicHit<UIntOf<Float>>& hit,
                                                  const BasicInteraction<Real>& surface,
                                                  Mask<Float> emits, Path<Float>& path) {
  const Scene& scene = globals.scene;
  const Emitters& emitters = scene.emitters;
  Spectrum<Float> emission;
  for_each_distinct(surface.material, emits, [&](uint32_t i, Mask<Float> has_it) {
    emission = select(has_it, emission_at(scene, scene.materials[i], surface, has_it), emission);
  });
  UIntOf<Float> index = none;
  const Mask<Float> is_caustic = may_be_caustic(globals, path);
  for_each_lane(emits && (path.pdf > 0 || is_caustic), [&](int i) {
    set_lane(index, i, emitter_of(emitters, scene.geometry, lane(hit, i)));
  });
  if (any(index != none)) {
    const BasicEmitter<Float> emitter =
        gather(emitters.all.data(), select(index != none, index, 0U));
    const UIntOf<Float> place = select(index != none, emitter.place, none);
    const Vector3<Real> from = ray.at(-Real(path.passed));
    const Real light_pdf = light_pmf(emitters.tree, from, path.context, place) *
                           pdf(emitters, emitter, from, surface.position, hit.face, place != none);
    emission = scattered_weight(globals.settings.strategy, path.pdf, Float(light_pdf)) * emission;
    emits = emits && !(is_caustic && index != none && is_left_to_photons(globals, index, emitter));
  }
  add_light(globals, path, emits, Term::emission, emission);
}

/// Returns the `index_shift` of the path's wavelength, which it takes now if it must.
template <class Float>
[[gnu::noinline, gnu::flatten]] Float disperse(const BsdfInputs<Float>& inputs,
                                               PathState<Float>& path) {
  const Sampler<UIntOf<Float>> at_camera{path.sampler.key, path.sampler.reversed_index};
  const Wavelength<Float> wavelength{at_camera.template get_2d<Float>(Dimension::wavelength).x};
  const Mask<Float> is_first = inputs.has(Trait::dispersive) && !path.is(PathFlag::dispersed);
  path.throughput *= select(is_first, wavelength.color(), grey<Float>(1));
  path.set(is_first, PathFlag::dispersed);
  return select(path.is(PathFlag::dispersed), wavelength.index_shift(), 0);
}

template <class Float>
inline LightSampleContext<Float> light_context(const Bsdf<Float>& bsdf, Vector3<Float> wo) {
  const Mask<Float> reflects_only = bsdf.transmission_weight == 0;
  // The guess at the gloss is rough, so no light is left with too small a chance.
  const Float share = min(bsdf.glossy_weight / bsdf.non_delta_weight(), 0.9F);
  const Mask<Float> is_glossy = reflects_only && bsdf.glossy_weight > 0;
  return {select(reflects_only, bsdf.at.frame.z, {}),
          {wo, bsdf.glossy_alpha, select(is_glossy, share, 0)}};
}

}  // namespace shading

/// A path's ray has hit a surface, at `t`. It adds what that emits, samples the lights, and goes on
/// in one direction. Returns whether it is still alive; `ray` is then its next.
template <class Float, class Observer, class Queue, class Real = RealOf<Float>>
inline Mask<Float> shade_surface(const PathGlobals<Observer>& globals,
                                 const BasicHit<UIntOf<Float>>& hit,
                                 const BasicInteraction<Real>& surface, Real t, Ray3<Real>& ray,
                                 Path<Float>& path, Queue&& queue_shadow_ray) {
  const Scene& scene = globals.scene;
  path.sampler.hits += 1U;
  shading::attenuate(globals, surface, t, path);
  BsdfInputs<Float> inputs = bsdf_inputs(scene, surface, surface.material);
  shading::cull(scene, surface, inputs.point.alpha, path);
  const Mask<Float> emits =
      inputs.has(Trait::emissive) && !surface.is_inner && inputs.point.alpha > 0;
  if (any(emits)) shading::add_emission(globals, ray, hit, surface, emits, path);

  const Float index_shift = scene.has_dispersion ? shading::disperse(inputs, path) : 0;
  const Bsdf<Float> bsdf = make_bsdf(scene, inputs, surface, ray.direction, index_shift);
  const LightSampleContext<Float> context =
      shading::light_context(bsdf, cast<Float>(-ray.direction));
  const Mask<Float> is_lit = bsdf.non_delta_weight() > 0 &&
                             path.bounces < static_cast<uint32_t>(globals.settings.max_bounces);
  if (any(is_lit)) {
    DirectLight(globals, surface, bsdf, context, path, queue_shadow_ray).sample_all(is_lit);
    shading::add_caustics(globals, surface, bsdf, is_lit, path);
  }
  return scatter(globals, surface, inputs, bsdf, context, t, ray, path);
}

}  // namespace lancer::kernel

#pragma once

#include "kernel/bsdf/dispersion.h"
#include "kernel/integrator/path/caustics.h"
#include "kernel/integrator/path/direct_light.h"
#include "kernel/integrator/path/scatter.h"
#include "kernel/medium/absorption.h"

namespace lancer::kernel {
namespace shading {

template <class Real>
[[gnu::noinline]] FloatOf<Real> fog_clarity(const Fog& fog, Real t, Mask<Real> active) {
  FloatOf<Real> clear = 1;
  for_each_lane(active, [&](int i) { set_lane(clear, i, float(clarity(fog, lane(t, i)))); });
  return clear;
}

/// Fog is not a medium here: as in classic mode, it only veils what the camera sees.
template <class Float, class Observer, class Real>
inline void attenuate(const PathGlobals<Observer>& globals, const BasicInteraction<Real>& surface,
                      Real t, Path<Float>& path) {
  const Scene& scene = globals.scene;
  path.medium = select(surface.bounds_medium, surface.medium_before, path.medium);
  path.throughput *= transmittance(scene.materials, path.medium, t);
  if (scene.fog.kind == FogKind::off) return;
  const Mask<Float> is_veiled = path.is(PathFlag::delta);
  const Float clear = fog_clarity(scene.fog, t, is_veiled);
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
    const Real light_pdf =
        light_pmf(emitters.tree, from, path.context, place, globals.guide.light_visibility) *
        pdf(emitters, emitter, from, surface.position, hit.face, place != none);
    emission = scattered_weight(globals.settings.strategy, path.pdf, Float(light_pdf)) * emission;
    emits = emits && !(is_caustic && is_left_to_photons(globals, index));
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

template <class Float, class Observer, class Real, class Queue>
[[gnu::noinline, gnu::flatten]] Mask<Float> go_on(const PathGlobals<Observer>& globals,
                                                  ShadingPoint<Float>& point, Mask<Float> active,
                                                  Mask<Float> is_lit, Ray3<Real>& ray,
                                                  Path<Float>& path, Queue& queue_shadow_ray) {
  if (any(active && is_lit))
    DirectLight(globals, point, path, queue_shadow_ray).sample_all(active && is_lit);
  return scatter(globals, point, active, ray, path);
}

/// Sends off all but one of `count` branches, each with random numbers of its own. They share the
/// path's `max_branches`, which numbers them in a way that no other path has a say in.
template <class Float, class Observer, class Real, class Queue, class BranchQueue>
[[gnu::noinline, gnu::flatten]] void split(const PathGlobals<Observer>& globals,
                                           ShadingPoint<Float>& point, const UIntOf<Float>& count,
                                           const Ray3<Real>& ray, PathState<Float>& path,
                                           Queue& queue_shadow_ray, BranchQueue& queue_branch) {
  globals.observer.report(count > 1U, [&](auto& log, int i) {
    log.split(lane(path.id, i), static_cast<int>(lane(count, i)));
  });
  point.share = 1 / Float(count);
  const auto each = UIntOf<Float>(Float(path.max_branches) / Float(count));
  for (uint32_t i = 1; any(count > i); ++i) {
    path.max_branches = select(count > i, path.max_branches - each, path.max_branches);
    Path<Float> branch{path};
    branch.max_branches = each;
    branch.sampler.branch = mix_bits32(path.sampler.branch + path.sampler.hits * max_branches + i);
    branch.clear(true, PathFlag::wants_denoiser_aovs);
    Ray3<Real> own_ray = ray;
    const Mask<Float> is_alive =
        go_on(globals, point, count > i, Mask<Float>(true), own_ray, branch, queue_shadow_ray);
    queue_branch(is_alive, path.max_branches, own_ray, branch);
  }
}

}  // namespace shading

/// A path's ray has hit a surface, at `t`. It adds what that emits, samples the lights, and goes on
/// in one direction. Returns whether it is still alive; `ray` is then its next. If it is split, the
/// other branches go to `queue_branch(lanes, how many places after the path's own, ray, state)`.
template <class Float, class Observer, class Queue, class BranchQueue, class Real = RealOf<Float>>
inline Mask<Float> shade_surface(const PathGlobals<Observer>& globals,
                                 const BasicHit<UIntOf<Float>>& hit,
                                 const BasicInteraction<Real>& surface, Real t, Ray3<Real>& ray,
                                 Path<Float>& path, Queue&& queue_shadow_ray,
                                 BranchQueue&& queue_branch) {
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
  LightSampleContext<Float> context = shading::light_context(bsdf, cast<Float>(-ray.direction));
  const Mask<Float> is_lit = bsdf.non_delta_weight() > 0 &&
                             path.bounces < static_cast<uint32_t>(globals.settings.max_bounces);
  if (any(is_lit)) shading::add_caustics(globals, surface, bsdf, is_lit, path);

  Guidance<Float> guidance(globals.guide);
  ShadingPoint<Float> point{surface, inputs, bsdf, context, guidance, Float(t)};
  if (!globals.guide.is_empty()) guidance.look_up(surface, bsdf, context, path);
  if (globals.observer.is_training()) {
    point.vertex = guidance.vertex(context.cell, path);
    path.id = globals.observer.next_vertex();
  }
  if (globals.guide.max_branches > 1) {
    // The denoiser may look on through a clear surface, and needs all of the path for that.
    const UIntOf<Float> branches = guidance.split(
        is_lit && bsdf.non_delta_weight() >= 0.05F && max_component(bsdf.passed) == 0, path);
    if (any(branches > 1U))
      shading::split(globals, point, branches, ray, path, queue_shadow_ray, queue_branch);
  }
  const Mask<Float> is_alive =
      shading::go_on(globals, point, Mask<Float>(true), is_lit, ray, path, queue_shadow_ray);
  if (globals.observer.is_training()) globals.observer.add_vertex(point.vertex);
  return is_alive;
}

}  // namespace lancer::kernel

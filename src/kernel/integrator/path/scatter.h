#pragma once

#include "kernel/integrator/path/state.h"

namespace lancer::kernel {

/// Roulette leaves the first bounce alone, since it carries most of the light.
inline constexpr uint32_t safe_bounces = 1;

/// Russian roulette: a faint path usually ends, and the rare survivor counts for the others. The
/// square root, which Cycles uses too, gave the least error for the time.
template <class Float>
inline Float survival_probability(const PathState<Float>& path) {
  constexpr uint32_t long_path = 200;  // After this, even a path that has lost nothing may end.
  const Float strength = average(path.throughput) / path.eta_scale;
  // A mirror or glass loses little, and ending paths there only makes caustics noisier.
  const Float lenience = select(path.pdf > 0, Float(2.5F), 10);
  const Float chance =
      min(sqrt(lenience * strength), select(path.bounces < long_path, Float(1), 0.97F));
  return select(path.bounces > safe_bounces, chance, 1);
}

/// A mirror or a window gives the denoiser what is seen in it. A surface that is only partly one
/// gives itself: picking between the two at random would make noise that the denoiser keeps.
template <class Float>
inline void note_denoiser_aovs(const BsdfInputs<Float>& inputs, const Bsdf<Float>& bsdf,
                               const BsdfSample<Float>& sample, Vector3<Float> normal,
                               Path<Float>& path) {
  constexpr uint32_t max_mirrors = 2;
  const Mask<Float> is_delta = sample.pdf == 0 && max_component(sample.weight) > 0;
  const Mask<Float> looks_on = sample.is_passed || (is_delta && bsdf.non_delta_weight() < 0.05F &&
                                                    path.bounces < max_mirrors);
  const Mask<Float> notes = path.is(PathFlag::wants_denoiser_aovs) && !looks_on;
  const Spectrum<Float> color = inputs.point.diffuse + inputs.point.transparent + inputs.mirror;
  path.result.albedo =
      select(notes, min((1 / path.eta_scale) * path.throughput * color, grey<Float>(1)),
             path.result.albedo);
  path.result.normal = select(notes, normal, path.result.normal);
  path.clear(notes, PathFlag::wants_denoiser_aovs);
}

/// Sends a path on in a direction that its BSDF chooses. Returns whether it is still alive.
template <class Float, class Observer, class Real>
inline Mask<Float> scatter(const PathGlobals<Observer>& globals,
                           const BasicInteraction<Real>& surface, const BsdfInputs<Float>& inputs,
                           const Bsdf<Float>& bsdf, const LightSampleContext<Float>& context,
                           Real t, Ray3<Real>& ray, Path<Float>& path) {
  using Bool = Mask<Float>;
  Vector2<Float> roulette_and_fresnel;
  if (any(path.bounces >= safe_bounces || bsdf.transmission_weight > 0))
    roulette_and_fresnel = path.sampler.template get_2d<Float>(Dimension::roulette_and_fresnel);
  const BsdfSample<Float> sample =
      bsdf.sample({path.sampler.template get_2d<Float>(Dimension::bsdf), roulette_and_fresnel.y});
  if (any(path.is(PathFlag::wants_denoiser_aovs)))
    note_denoiser_aovs(inputs, bsdf, sample, cast<Float>(surface.normal), path);

  // Passing straight through is no bounce: a shadow ray from the last one competes as before.
  const Bool bounces = !sample.is_passed;
  const Bool is_too_deep =
      bounces && path.bounces >= static_cast<uint32_t>(globals.settings.max_bounces);
  const Float eta_scale = select(bounces && sample.is_transmitted, square(bsdf.eta), 1);
  path.throughput *= eta_scale * sample.weight;
  path.eta_scale *= eta_scale;
  path.medium =
      select(sample.is_transmitted && surface.bounds_medium, surface.medium_after, path.medium);
  path.bounces = select(bounces, path.bounces + 1U, path.bounces);
  path.pdf = select(bounces, sample.pdf, path.pdf);
  path.passed = select(bounces, 0, path.passed + Float(t));
  assign_if(bounces, path.context, context);
  path.set(bounces && !path.is(PathFlag::delta), PathFlag::focused);
  path.clear(sample.pdf > 0, PathFlag::delta | PathFlag::focused);
  path.clear(true, PathFlag::from_camera);

  const Bool is_absorbed = !(max_component(path.throughput) > 0);
  const Float chance =
      select(bounces && globals.settings.has_roulette, survival_probability(path), 1);
  const Bool is_alive = !is_too_deep && !is_absorbed && roulette_and_fresnel.x < chance;
  path.throughput = (1 / chance) * path.throughput;
  ray = spawn_ray(surface, ray.direction, sample);

  globals.observer.report(!is_alive, [&](auto& log, int i) {
    const Ending why = lane(is_absorbed, i) ? Ending::absorbed : Ending::roulette;
    log.end(lane(path.id, i), lane(is_too_deep, i) ? Ending::depth : why);
  });
  globals.observer.report(is_alive, [&](auto& log, int i) {
    const RayKind delta = lane(sample.is_transmitted, i) ? RayKind::refracted : RayKind::mirrored;
    set_lane(path.id, i,
             log.ray(lane(path.id, i), lane(sample.pdf, i) > 0 ? RayKind::scattered : delta,
                     lane(ray, i), lane(path.throughput, i)));
  });
  return is_alive;
}

}  // namespace lancer::kernel

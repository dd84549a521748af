#pragma once

#include "kernel/integrator/path/shading_point.h"

namespace lancer::kernel {

/// Roulette leaves the first bounce alone, since it carries most of the light.
inline constexpr uint32_t safe_bounces = 1;

/// Russian roulette: a faint path usually ends, and the rare survivor counts for the others. With
/// no guide, the square root, which Cycles uses too, gave the least error for the time.
template <class Float>
inline Float survival_probability(const Guidance<Float>& guidance, Mask<Float> bounces,
                                  const PathState<Float>& path) {
  constexpr uint32_t long_path = 200;  // After this, even a path that has lost nothing may end.
  const Float most = select(path.bounces < long_path, Float(1), 0.97F);
  if (guidance.decides_roulette()) {
    return select(guidance.is_cut_out() || path.is(PathFlag::wants_denoiser_aovs), 1,
                  min(guidance.scatter_chance(), most));
  }
  const Float strength = average(path.throughput) / path.eta_scale;
  // A mirror or glass loses little, and ending paths there only makes caustics noisier.
  const Float lenience = select(path.pdf > 0, Float(2.5F), 10);
  return select(bounces && path.bounces > safe_bounces, min(sqrt(lenience * strength), most), 1);
}

/// Passing straight through is no bounce, so a shadow ray from the last one competes as before. It
/// does so again once the path is through a thin wall.
template <class Float>
inline void note_last_bounce(const ThinWalls& walls, const ShadingPoint<Float>& point,
                             Vector3<Float> incoming, const BsdfSample<Float>& sample,
                             PathState<Float>& path) {
  const Mask<Float> is_wide = sample.pdf > 0;
  const Mask<Float> refracts = sample.is_transmitted && !sample.is_passed && !is_wide;
  const Mask<Float> is_through =
      refracts && path.wall_pdf > 0 && walls.is_crossed(path.wall_entry, point.distance, sample.wi);
  const Float pdf =
      select(is_through, path.wall_pdf, select(sample.is_passed, path.pdf, sample.pdf));
  path.wall_pdf = select(refracts, path.pdf, 0);
  path.wall_entry = incoming;
  path.pdf = pdf;
  path.passed = select(is_wide, 0, path.passed + point.distance);
  assign_if(is_wide, path.context, point.context);
  path.set(!sample.is_passed && !path.is(PathFlag::delta), PathFlag::focused);
  path.clear(is_wide || is_through, PathFlag::delta | PathFlag::focused);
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

/// Sends a path on in a direction that its BSDF or the guide chooses. Returns whether it is still
/// alive.
template <class Float, class Observer, class Real>
inline Mask<Float> scatter(const PathGlobals<Observer>& globals, ShadingPoint<Float>& point,
                           Mask<Float> active, Ray3<Real>& ray, Path<Float>& path) {
  using Bool = Mask<Float>;
  const BasicInteraction<Real>& surface = point.surface;
  const Bsdf<Float>& bsdf = point.bsdf;
  Vector2<Float> roulette_and_fresnel;
  if (point.guidance.decides_roulette() ||
      any(path.bounces >= safe_bounces || bsdf.transmission_weight > 0))
    roulette_and_fresnel = path.sampler.template get_2d<Float>(Dimension::roulette_and_fresnel);
  const auto sample = point.guidance.sample(
      bsdf, {path.sampler.template get_2d<Float>(Dimension::bsdf), roulette_and_fresnel.y});
  if (any(path.is(PathFlag::wants_denoiser_aovs)))
    note_denoiser_aovs(point.inputs, bsdf, sample, cast<Float>(surface.normal), path);

  const Bool bounces = !sample.is_passed;
  const Bool is_too_deep =
      bounces && path.bounces >= static_cast<uint32_t>(globals.settings.max_bounces);
  const Float eta_scale = select(bounces && sample.is_transmitted, square(bsdf.eta), 1);
  path.throughput *= (eta_scale * point.share) * sample.weight;
  path.eta_scale *= eta_scale;
  path.medium =
      select(sample.is_transmitted && surface.bounds_medium, surface.medium_after, path.medium);
  path.bounces = select(bounces, path.bounces + 1U, path.bounces);
  note_last_bounce(globals.caustics.walls, point, cast<Float>(ray.direction), sample, path);
  path.clear(true, PathFlag::from_camera);

  const Bool is_absorbed = !(max_component(path.throughput) > 0);
  const Float chance =
      globals.settings.has_roulette ? survival_probability(point.guidance, bounces, path) : 1;
  const Bool is_alive = active && !is_too_deep && !is_absorbed && roulette_and_fresnel.x < chance;
  path.throughput = (1 / chance) * path.throughput;
  ray = spawn_ray(surface, ray.direction, sample);
  point.vertex.scattered = {sample.wi, sample.pdf, sample.mixture_pdf};
  point.vertex.chance[RaySlot::scattered] = select(is_alive, chance, 0);

  globals.observer.report(active && !is_alive, [&](auto& log, int i) {
    const Ending why = lane(is_absorbed, i) ? Ending::absorbed : Ending::roulette;
    log.end(lane(path.id, i), lane(is_too_deep, i) ? Ending::depth : why);
  });
  globals.observer.report(is_alive, [&](auto& log, int i) {
    const RayKind delta = lane(sample.is_transmitted, i) ? RayKind::refracted : RayKind::mirrored;
    const RayKind wide = lane(sample.is_guided, i) ? RayKind::guided : RayKind::scattered;
    set_lane(path.id, i,
             log.ray(lane(path.id, i), lane(sample.pdf, i) > 0 ? wide : delta, lane(ray, i),
                     lane(path.throughput, i)));
  });
  return is_alive;
}

}  // namespace lancer::kernel

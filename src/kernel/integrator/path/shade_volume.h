#pragma once

#include "kernel/integrator/path/caustics.h"
#include "kernel/integrator/path/in_scattering.h"
#include "kernel/integrator/path/scatter.h"

namespace lancer::kernel {
namespace shading {

/// In a medium with no end, a path that loses nothing would wander for ever.
template <class Float>
inline Float survival_in(const Stretch<RealOf<Float>>& stretch, const PathState<Float>& path) {
  constexpr uint32_t short_walk = 16, long_walk = 8192;
  const Float most = select(stretch.length == infinity && path.bounces > short_walk, 0.9F,
                            select(path.sampler.hits > long_walk, Float(0.998F), 1));
  const Float chance = min(sqrt(2.5F * average(path.throughput) / path.eta_scale), most);
  return select(path.bounces > safe_bounces || stretch.is_subsurface, chance, 1);
}

}  // namespace shading

template <class Float>
struct VolumeEvent {
  Mask<Float> scatters, is_alive;
};

/// A path's ray runs through media for a `stretch`, which starts at `t`. It adds the light that
/// they send along it, and either goes on unchanged or scatters; `ray` is then its next.
template <class Float, class Observer, class Queue, class Real = RealOf<Float>>
inline VolumeEvent<Float> shade_volume(const PathGlobals<Observer>& globals,
                                       const Stretch<Real>& stretch, Real t, Ray3<Real>& ray,
                                       Path<Float>& path, Queue&& queue_shadow_ray) {
  using Bool = Mask<Float>;
  path.clear(true, PathFlag::from_camera);
  path.sampler.hits += 1U;
  const FreeFlight<Float> flight =
      stretch.sample(path.sampler.template get_2d<Float>(Dimension::free_flight), path.throughput);
  const Sampler<UIntOf<Float>> of_distances = path.sampler;
  path.sampler.hits += 1U;

  const Bool is_too_deep =
      !stretch.is_subsurface && path.bounces >= static_cast<uint32_t>(globals.settings.max_bounces);
  if (const Bool is_lit = stretch.can_scatter && !stretch.is_subsurface && !is_too_deep;
      any(is_lit)) {
    InScattering(globals, stretch, flight, path, queue_shadow_ray)
        .sample_all(is_lit, of_distances.template get_2d<Float>(Dimension::in_scattering));
    shading::add_volume_caustics(globals, stretch, flight, is_lit, path);
  }
  path.throughput *= flight.weight;
  const Bool is_absorbed = !(max_component(path.throughput) > 0);
  const Bool scatters = flight.scatters;
  if (!any(scatters)) return {false, !is_absorbed};

  const Vector3<Float> before = cast<Float>(ray.direction);
  const Vector3<Float> after =
      flight.phase.sample(before, path.sampler.template get_2d<Float>(Dimension::bsdf));
  ray = {select(scatters, stretch.at(flight.t), ray.origin),
         select(scatters, normalize(cast<Real>(after)), ray.direction)};
  path.bounces = select(scatters && !stretch.is_subsurface, path.bounces + 1U, path.bounces);
  path.pdf = select(scatters, select(stretch.is_subsurface, 0, flight.phase.eval(before, after)),
                    path.pdf);
  path.passed = select(scatters, 0, path.passed);
  path.wall_pdf = select(scatters, 0, path.wall_pdf);
  assign_if(scatters, path.context, {});
  path.clear(scatters, PathFlag::delta | PathFlag::focused);

  const Float chance = select(scatters && (globals.settings.has_roulette || stretch.is_subsurface),
                              shading::survival_in(stretch, path), 1);
  const Bool is_alive =
      !is_absorbed && !(scatters && is_too_deep) &&
      path.sampler.template get_2d<Float>(Dimension::roulette_and_fresnel).x < chance;
  path.throughput = (1 / chance) * path.throughput;
  globals.observer.report(scatters, [&](auto& log, int i) {
    const RayId id = lane(path.id, i);
    log.scatter(id, lane(t, i) + lane(flight.t, i), stretch.main_material(i));
    const Ending why = lane(is_absorbed, i) ? Ending::absorbed : Ending::roulette;
    if (!lane(is_alive, i)) return log.end(id, lane(is_too_deep, i) ? Ending::depth : why);
    set_lane(path.id, i, log.ray(id, RayKind::scattered, lane(ray, i), lane(path.throughput, i)));
  });
  return {scatters, is_alive};
}

}  // namespace lancer::kernel

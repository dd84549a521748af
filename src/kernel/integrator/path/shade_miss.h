#pragma once

#include "kernel/integrator/path/caustics.h"
#include "kernel/light/environment_sampling.h"
#include "kernel/medium/absorption.h"

namespace lancer::kernel {

/// Ends a path whose ray has left the scene. The camera sees the background, and all other rays
/// the sky of the ambient lights.
template <class Float, class Observer>
inline void shade_miss(const PathGlobals<Observer>& globals, const Ray3<RealOf<Float>>& ray,
                       Path<Float>& path) {
  const Scene& scene = globals.scene;
  const Mask<Float> is_direct = path.bounces == 0U;
  Spectrum<Float> color =
      select(is_direct, cast<Float>(scene.background), cast<Float>(scene.ambient));
  if (const Mask<Float> sees_sky = !(is_direct && scene.hides_environments); any(sees_sky)) {
    const Vector3<Float> direction = cast<Float>(ray.direction);
    const Guide& guide = globals.guide;
    for (uint32_t i = 0; i < scene.environments.size(); ++i) {
      const Environment& sky = scene.environments[i];
      const SkyPoint<Float> point = locate(sky, direction);
      auto [light, pdf] =
          any(path.pdf > 0) ? eval(sky, point) : EnvironmentValue<Float>{radiance(sky, point)};
      if (!sky.is_sampled()) light = filtered_room(sky, light, path.context.normal, path.pdf);
      if (i == guide.sky && !guide.sky_lobes.empty())
        pdf = guide.sky_mixture(path.context.cell, ray.at(-RealOf<Float>(path.passed)))
                  .pdf(direction, pdf);
      const Float weight = scattered_weight(globals.settings.strategy, path.pdf, pdf);
      color += select(sees_sky,
                      weight * shading::sky_left_to_path(globals, path, sky, point, light), {});
    }
  }
  path.throughput *= transmittance(scene.materials, path.medium, RealOf<Float>(infinity));
  add_light(globals, path, Mask<Float>(true), Term::background, color);
  path.result.albedo = select(path.is(PathFlag::wants_denoiser_aovs),
                              min(path.throughput * color, grey<Float>(1)), path.result.albedo);
}

}  // namespace lancer::kernel

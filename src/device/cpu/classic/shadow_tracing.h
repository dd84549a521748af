#pragma once

#include "device/cpu/classic/workspace.h"
#include "device/cpu/media.h"
#include "kernel/integrator/classic/settings.h"
#include "kernel/integrator/classic/terms.h"

namespace lancer::cpu {

/// The light that is left after `end` of a stretch. Classic mode may have one sample in a pixel, so
/// an uneven medium is summed in even steps, which have no noise.
inline Rgb marched_transmittance(const Stretch<double>& stretch, float end, int steps) {
  if (!stretch.is_uneven) return stretch.transmittance(end, true);
  if (end == infinity) return black;
  const float step = end / static_cast<float>(steps);
  Rgb sum;
  for (int i = 0; i < steps; ++i)
    sum += stretch.coefficients((static_cast<float>(i) + 0.5F) * step, true).extinction;
  return beer_lambert(sum, step);
}

/// Traces the workspace's shadow rays. Each clear surface filters them, and each medium dims them.
template <class Tracer>
[[gnu::noinline]] void trace_classic_shadows(const Scene& scene, const ClassicSettings& settings,
                                             Tracer& tracer, ClassicWorkspace& work) {
  ShadowBatch& batch = work.shadows;
  tracer.occlude(batch.rays);
  const int count = batch.rays.count;
  for (int i = 0; i < count; ++i) batch.transmitted.set(i, grey(batch.rays.has_ended(i) ? 0 : 1));
  if (!scene.has_clear_primitives && scene.media.empty()) return;

  const bool textures = settings.shows(Shading::textures);
  const auto filter = [&](const Ray& ray, const SurfaceInteraction& surface) {
    if (!settings.shows(Shading::mirrors)) return black;
    const Material& material = scene.materials[material_that_light_meets(scene, surface)];
    return shadow_filter(textures ? phong_at(scene, material, surface, ray.direction)
                                  : phong_material(scene, material, untextured(material)));
  };
  work.walk.begin(batch.rays);
  work.walk.run(
      scene, tracer, [&](int i, const Ray& ray, double length, const SurfaceInteraction* surface) {
        Rgb transmitted = batch.transmitted[i];
        uint32_t& medium = batch.medium[i];
        const bool bounds_medium = surface != nullptr && surface->bounds_medium;
        if (bounds_medium) medium = surface->medium_before;
        if (medium != none) transmitted *= transmittance(scene.materials, medium, length);
        if (!scene.media.empty() && textures) {
          for_each_stretch(scene, tracer, ray, medium, length,
                           [&](const Stretch<double>& stretch, double) {
                             transmitted *= marched_transmittance(stretch, stretch.length, 8);
                           });
        }
        if (bounds_medium) medium = surface->medium_after;
        if (surface != nullptr) transmitted *= filter(ray, *surface);
        batch.transmitted.set(i, transmitted);
        return !is_black(transmitted);
      });
}

}  // namespace lancer::cpu

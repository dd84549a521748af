#pragma once

#include "device/cpu/classic/workspace.h"
#include "device/cpu/media.h"
#include "kernel/integrator/classic/settings.h"
#include "kernel/integrator/classic/terms.h"

namespace lancer::cpu {

/// Traces the workspace's shadow rays. Each clear surface filters them, and each medium dims them.
template <class Tracer>
[[gnu::noinline, gnu::flatten]] void trace_classic_shadows(const Scene& scene,
                                                           const ClassicSettings& settings,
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
  work.walk.run(scene, tracer,
                [&](int i, const Ray& ray, double length, const SurfaceInteraction* surface) {
                  Rgb transmitted = batch.transmitted[i];
                  uint32_t& medium = batch.medium[i];
                  const bool bounds_medium = surface != nullptr && surface->bounds_medium;
                  if (bounds_medium) medium = surface->medium_before;
                  if (medium != none) transmitted *= transmittance(scene.materials, medium, length);
                  if (!scene.media.empty() && textures) {
                    for_each_stretch(scene, tracer, ray, medium, length,
                                     [&](const Stretch<double>& stretch, double) {
                                       transmitted *= marched_transmittance(stretch, 8);
                                     });
                  }
                  if (bounds_medium) medium = surface->medium_after;
                  if (surface != nullptr) transmitted *= filter(ray, *surface);
                  batch.transmitted.set(i, transmitted);
                  return !is_black(transmitted);
                });
}

}  // namespace lancer::cpu

#pragma once

#include "device/cpu/ray_batch.h"
#include "kernel/light/shadow_ray.h"
#include "kernel/medium/absorption.h"

// What light gets along straight rays. They are not bent, whatever they pass through.

namespace lancer::cpu {

/// The rays that are still going from one clear surface to the next.
struct ClearWalk {
  RayBatch rays;
  PerRay<Hit> hits;
  PerRay<int> source;  ///< Each one's index in the batch that it came from.
  PerRay<double> remaining;

  void begin(const RayBatch& from) {
    rays.count = 0;
    for (int i = 0; i < from.count; ++i) {
      if (!from.has_ended(i)) keep(i, from[i], from.t_max[i]);
    }
  }

  /// Calls `step(source, ray, length, surface)` for each stretch of each ray; the surface is
  /// null for the last. A ray goes on for as long as that returns true.
  template <class Tracer, class Step>
  void run(const Scene& scene, Tracer& tracer, Step step) {
    while (rays.count > 0) {
      tracer.intersect_clear(rays, hits);
      const int count = rays.count;
      rays.count = 0;
      for (int i = 0; i < count; ++i) {
        const Ray ray = rays[i];
        const double length = rays.t_max[i];
        if (hits[i].primitive == none) {
          step(source[i], ray, length, nullptr);
          continue;
        }
        const SurfaceInteraction surface =
            compute_interaction(scene, ray, length, hits[i], Detail::textured,
                                shadow_footprint(scene, ray, length, remaining[i]));
        if (step(source[i], ray, length, &surface)) {
          keep(source[i], {surface.offset_origin(-1), ray.direction},
               std::max(0.0, remaining[i] - length));
        }
      }
    }
  }

  void keep(int from, const Ray& ray, double t_max) {
    const int i = rays.add(ray, t_max);
    source[i] = from;
    remaining[i] = t_max;
  }
};

struct ShadowBatch {
  RayBatch rays;
  PerRay<uint32_t> medium;  ///< The material that each ray starts in.
  RgbPerRay transmitted;    ///< The result.
};

/// Finds the material that each ray starts in: the one that it leaves at its first boundary.
template <class Tracer>
void find_media(const Scene& scene, Tracer& tracer, const RayBatch& rays, ClearWalk& walk,
                PerRay<uint32_t>& media) {
  media.fill(none);
  if (!scene.has_absorption) return;
  walk.begin(rays);
  walk.run(scene, tracer,
           [&](int i, const Ray& /*ray*/, double /*length*/, const SurfaceInteraction* surface) {
             if (surface == nullptr || !surface->bounds_medium) return true;
             media[i] = surface->medium_before;
             return false;
           });
}

}  // namespace lancer::cpu

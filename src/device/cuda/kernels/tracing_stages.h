#pragma once

#include "device/cuda/kernels/queues.h"
#include "device/cuda/kernels/search.h"
#include "kernel/geometry/rounded_edges.h"

// The stages that trace the rays of paths, and sort their hits.

namespace lancer::cuda {

/// Finds the material that each camera ray starts in: the one that it leaves at its first boundary.
template <class Float, class Real = RealOf<Float>>
void find_starting_media(const Job& job, Extent /*extent*/) {
  for_own_share(job.pool, Queue::from_camera, [&](uint32_t index) {
    const PoolSlot<Float> slot{job.pool, index};
    Ray3<Real> ray = slot.segment().ray;
    while (true) {
      const Found<Real> found = trace_apart<Real>(job, ray, infinity, clear_layer);
      if (found.has_overflowed) slot.status() = SlotStatus::overflowed;
      if (found.has_overflowed || !found.is_hit()) return;
      const auto surface = compute_interaction(job.scene, ray, found.t, found.hit, Detail::smooth);
      if (surface.bounds_medium) {
        slot.path().medium = surface.medium_before;
        return;
      }
      ray.origin = surface.offset_origin(-1);
    }
  });
}

template <class Float, class Real = RealOf<Float>>
void intersect_rays(const Job& job, Extent /*extent*/) {
  for_own_share(job.pool, Queue::rays, [&](uint32_t index) {
    const PoolSlot<Float> slot{job.pool, index};
    if (slot.status() == SlotStatus::in_media) push(job.pool, Queue::volumes, index);
    if (slot.status() != SlotStatus::has_ray) return;

    const Found<Real> found = trace<false, Real>(job, slot.segment().ray, infinity, all_layers);
    slot.segment().t = found.t;
    if (found.has_overflowed) {
      slot.status() = SlotStatus::overflowed;
    } else if (job.scene.media.empty() || slot.sample().only_finds_aovs) {
      slot.queue_end_of_ray(job.scene, found.hit);
    } else {
      slot.hit() = found.hit;
      push(job.pool, Queue::volumes, index);
    }
  });
}

/// With the next, a counting sort, so that the threads of a warp mostly shade one material.
inline void find_key_starts(const Job& job, Extent /*extent*/) {
  for_own_share(GpuHitOrder::keys, [&](uint32_t key) {
    if (job.pool.counters->hits_with_key[key] == 0) return;
    uint32_t start = 0;
    for (uint32_t i = 0; i < key; ++i) start += job.pool.counters->hits_with_key[i];
    job.pool.key_starts[key] = start;
  });
}

inline void sort_hits(const Job& job, Extent /*extent*/) {
  const Pool& pool = job.pool;
  for_own_share(pool, Queue::hits, [&](uint32_t index) {
    pool.sorted_hits[pool.key_starts[pool.hits[index].key] + pool.hits[index].rank] = index;
  });
}

/// Finds how far the normal is tilted at each hit. Light that has been scattered widely could not
/// show the difference.
inline void probe_edges(const Job& job, Extent /*extent*/) {
  const Scene& scene = job.scene;
  for_own_share(job.pool, Queue::hits, [&](uint32_t index) {
    const PoolSlot<float> slot{job.pool, index};
    job.pool.tilts[index] = {};
    if (!slot.path().is(PathFlag::delta)) return;
    const Segment<double>& segment = slot.segment();
    const SurfaceInteraction surface =
        compute_interaction(scene, segment.ray, segment.t, slot.hit(), Detail::smooth);
    const double radius = scene.materials[surface.material].edge_radius;
    if (radius == 0) return;

    EdgeRounding rounding(surface.position, surface.geometric_normal, radius);
    for (int k = 0; k < EdgeRounding::probes; ++k) {
      const Ray probe = rounding.probe(k, surface.ray_offset);
      const Found<double> found = trace_apart(job, probe, rounding.probe_length(), all_layers);
      if (found.has_overflowed) slot.status() = SlotStatus::overflowed;
      rounding.add_hit(scene, k, probe, found.t, found.hit, surface.primitive, surface.is_front);
    }
    job.pool.tilts[index] = rounding.tilt(segment.ray.direction);
  });
}

}  // namespace lancer::cuda

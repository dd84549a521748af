#pragma once

#include "device/cuda/kernels/passages.h"
#include "device/cuda/kernels/sample_stages.h"
#include "kernel/geometry/rounded_edges.h"
#include "kernel/integrator/path/shade_miss.h"
#include "kernel/integrator/path/shade_surface.h"
#include "kernel/integrator/path/shade_volume.h"

// Each loads a path, calls the kernel's stage, and stores it again.

namespace lancer::cuda {

template <class Float>
void shade_misses(const Job& job, Extent /*extent*/) {
  for_own_share(job.pool, Queue::misses, [&](uint32_t index) {
    const PoolSlot<Float> slot{job.pool, index};
    Path<Float> path{slot.path()};
    shade_miss(path_globals(job, {}), slot.segment().ray, path);
    slot.add(path.result);
    slot.status() = SlotStatus::ended;
  });
}

template <class Float, class Real = RealOf<Float>>
void shade_hits(const Job& job, Extent /*extent*/) {
  const Scene& scene = job.scene;
  for_own_share(length_of(job.pool, Queue::hits), [&](uint32_t i) {
    const PoolSlot<Float> slot{job.pool, job.pool.sorted_hits[i]};
    if (slot.status() == SlotStatus::overflowed) return;
    auto [ray, t, passed] = slot.segment();
    const Hit hit = slot.hit();
    Path<Float> path{slot.path()};

    const Float footprint =
        scene.has_footprints ? ray_footprint(scene, ray, t, ray_spread(path)) : 0;
    BasicInteraction<Real> surface =
        compute_interaction(scene, ray, t, hit, Detail::textured, footprint);
    if constexpr (PlainValue<Real>) {
      if (scene.has_rounded_edges && job.pool.tilts[slot.index] != Vec3{})
        tilt_normals(surface, 0, job.pool.tilts[slot.index]);
    }

    const auto queue_shadow_ray = [&](bool is_sent, const ShadowRay<Real>& shadow) {
      if (is_sent) slot.queue_shadow_ray(shadow);
    };
    const auto queue_branch = [&](bool is_alive, UIntOf<Float> /*after*/, const Ray3<Real>& onward,
                                  const PathState<Float>& branch) {
      if (!is_alive) return;
      Branch<Float>& waiting = slot.branch(slot.sample().branches++);
      waiting.path = branch;
      waiting.ray = onward;
    };
    const bool may_note_aovs = path.is(PathFlag::wants_denoiser_aovs);
    const bool is_alive =
        shade_surface(path_globals(job, {}), broadcast<Float>(hit), surface, t, ray, path,
                      queue_shadow_ray, queue_branch) &&
        (!slot.sample().only_finds_aovs || path.is(PathFlag::wants_denoiser_aovs));
    if (may_note_aovs || average(path.result.color) != 0) slot.add(path.result);
    slot.status() = is_alive ? SlotStatus::has_ray : SlotStatus::ended;
    if (!is_alive) return;
    slot.path() = path;
    slot.segment() = {ray};
  });
}

namespace shading {

/// Returns `in_media` if the ray goes on unchanged.
inline SlotStatus shade_passage(const Job& job, PoolSlot<float> slot, const PassageWalk& walk,
                                const Passage& passage) {
  Path<float> path{slot.path()};
  Ray ray = walk.ray;
  const auto queue_shadow_ray = [&](bool is_sent, const ShadowRay<double>& shadow) {
    if (is_sent) slot.queue_shadow_ray(shadow);
  };
  const auto [scatters, is_alive] = shade_volume(path_globals(job, {}), walk.stretch_of(passage),
                                                 passage.from, ray, path, queue_shadow_ray);
  if ((scatters || !is_alive) && path.is(PathFlag::wants_denoiser_aovs)) {
    path.clear(true, PathFlag::wants_denoiser_aovs);
    slot.sample().is_veiled = true;
  }
  slot.add(path.result);
  slot.path() = path;
  slot.segment().passed = passage.to;
  if (scatters) slot.segment() = {ray};
  if (!is_alive) return SlotStatus::ended;
  return scatters ? SlotStatus::has_ray : SlotStatus::in_media;
}

}  // namespace shading

/// One stretch of each ray, which bounds the shadow rays of an iteration.
inline void shade_volumes(const Job& job, Extent /*extent*/) {
  for_own_share(job.pool, Queue::volumes, [&](uint32_t index) {
    const PoolSlot<float> slot{job.pool, index};
    PassageWalk walk{job, slot.segment().ray, slot.path().medium, slot.segment().t};
    Passage passage = walk.after(slot.segment().passed);
    SlotStatus status = SlotStatus::in_media;
    if (!passage.is_empty()) {
      status = shading::shade_passage(job, slot, walk, passage);
      if (status == SlotStatus::in_media) passage = walk.after(passage.to);
    }
    slot.status() = walk.has_overflowed ? SlotStatus::overflowed : status;
    if (slot.status() == SlotStatus::in_media && passage.is_empty())
      slot.queue_end_of_ray(job.scene, Hit(slot.hit()));
  });
}

}  // namespace lancer::cuda

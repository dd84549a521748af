#pragma once

#include "device/cuda/kernels/queues.h"
#include "kernel/integrator/path/init_from_camera.h"

// The stages that begin and end samples.

namespace lancer::cuda {

inline PathGlobals<const NoObserver> path_globals(const Job& job, const NoObserver& observer) {
  return {job.scene, job.settings, job.caustics, job.guide, observer};
}

namespace sampling {

template <class Float>
void start_from_camera(const Job& job, PoolSlot<Float> slot) {
  const uint32_t item = slot.sample().item;
  const PixelTask& pixel = job.batch.pixels[item / job.batch.length];
  const PixelSample sample{pixel.x, pixel.y, job.batch.first + item % job.batch.length};
  PathState<Float> path;
  slot.segment() = {init_from_camera<Float>(
      path_globals(job, {}), {sample.x, sample.y},
      static_cast<uint32_t>(pixel_key(job.settings.seed, sample)), sample.index, path)};
  slot.path() = path;
  if (job.scene.has_absorption) push(job.pool, Queue::from_camera, slot.index);
}

/// `none` if there are no more.
inline uint32_t take_item(const Job& job) {
  const Batch& batch = job.batch;
  while (true) {
    const uint32_t ticket = take_ticket(job.pool.counters->items_taken);
    if (ticket >= batch.item_count) return none;
    const uint32_t item = batch.items == nullptr ? ticket : batch.items[ticket];
    if (batch.first + item % batch.length >= batch.pixels[item / batch.length].first) return item;
  }
}

/// In the order in which they were sent, so that the sum is the same in every run.
template <class Float>
void add_shadow_rays(PoolSlot<Float> slot, SlotStatus& status) {
  SampleState& sample = slot.sample();
  for (uint32_t k = 0; k < sample.shadow_rays; ++k) {
    const ShadowResult found = slot.pool.shadow_results[slot.place(k)];
    sample.result.color += found.light;
    if (found.has_overflowed) status = SlotStatus::overflowed;
  }
  sample.shadow_rays = 0;
}

/// Returns the slot's new status.
template <class Float>
SlotStatus advance(const Job& job, PoolSlot<Float> slot, bool may_refill) {
  SlotStatus status = slot.status();
  SampleState& sample = slot.sample();
  if (status != SlotStatus::idle) add_shadow_rays(slot, status);
  if (status == SlotStatus::has_ray || status == SlotStatus::in_media) return status;

  const bool has_ended = status == SlotStatus::ended;
  if (has_ended && sample.branches > 0) {
    const Branch<Float>& branch = slot.branch(--sample.branches);
    slot.path() = branch.path;
    slot.segment() = {branch.ray};
    return SlotStatus::has_ray;
  }
  if (has_ended && sample.is_veiled && !sample.only_finds_aovs) {
    sample.only_finds_aovs = true;
  } else {
    if (has_ended) job.batch.results[sample.item] = sample.result;
    if (status == SlotStatus::overflowed)
      job.batch.overflowed[take_ticket(job.pool.counters->overflowed)] = sample.item;
    const uint32_t item = may_refill ? take_item(job) : none;
    if (item == none) return SlotStatus::idle;
    sample = {.item = item};
  }
  start_from_camera(job, slot);
  return SlotStatus::has_ray;
}

}  // namespace sampling

/// Gives each slot its next ray: that of its path, of another branch, or of a new sample.
template <class Float>
void advance_slots(const Job& job, Extent extent) {
  for_own_share(extent.count, [&](uint32_t index) {
    const PoolSlot<Float> slot{job.pool, index};
    slot.status() = sampling::advance(job, slot, index < extent.refilled);
    if (slot.status() != SlotStatus::idle) push(job.pool, Queue::rays, index);
  });
}

/// In the order of their numbers, as the CPU adds them.
inline void add_results_to_pixels(const Job& job, Extent extent) {
  const Batch& batch = job.batch;
  for_own_share(extent.count, [&](uint32_t index) {
    PixelTask pixel = batch.pixels[index];
    for (uint32_t k = pixel.first - batch.first; k < batch.length; ++k) {
      if (!pixel.sums.add(batch.results[index * batch.length + k])) ++pixel.invalid_samples;
    }
    batch.pixels[index] = pixel;
  });
}

}  // namespace lancer::cuda

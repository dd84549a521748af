#pragma once

#include <memory>

#include "device/cuda/kernels/job.h"
#include "device/cuda/kernels/threads.h"

// The order within a queue differs from run to run. No result depends on it, since each slot only
// writes to its own places.

namespace lancer::cuda {

inline void push(const Pool& pool, Queue queue, uint32_t entry) {
  const auto which = static_cast<size_t>(queue);
  pool.queues[which][take_ticket(pool.counters->lengths[which])] = entry;
}

inline uint32_t length_of(const Pool& pool, Queue queue) {
  return pool.counters->lengths[static_cast<size_t>(queue)];
}

/// Calls `visit(i)` for this thread's share of the numbers under `count`.
template <class Visit>
[[gnu::always_inline]] inline void for_own_share(uint32_t count, Visit visit) {
  for (uint32_t i = thread_index(); i < count; i += thread_count()) visit(i);
}

template <class Visit>
[[gnu::always_inline]] inline void for_own_share(const Pool& pool, Queue queue, Visit visit) {
  const uint32_t* entries = pool.queues[static_cast<size_t>(queue)];
  for_own_share(length_of(pool, queue), [&](uint32_t i) { visit(entries[i]); });
}

template <class T>
T& aligned_at(void* array, uint32_t index) {
  return *std::assume_aligned<alignof(Aligned<T>)>(&static_cast<Aligned<T>*>(array)[index].value);
}

template <class Real>
ShadowRay<Real>& shadow_ray_at(const Pool& pool, uint32_t place) {
  return aligned_at<ShadowRay<Real>>(pool.shadow_rays, place);
}

/// One slot's places in a pool.
template <class Float>
struct PoolSlot {
  using Real = RealOf<Float>;

  const Pool& pool;
  uint32_t index;

  SlotStatus& status() const { return pool.statuses[index]; }
  SampleState& sample() const { return pool.samples[index]; }
  Hit& hit() const { return pool.hits[index].hit; }
  Segment<Real>& segment() const { return static_cast<Segment<Real>*>(pool.segments)[index]; }
  PathState<Float>& path() const { return aligned_at<PathState<Float>>(pool.paths, index); }
  Branch<Float>& branch(uint32_t k) const {
    return static_cast<Branch<Float>*>(pool.branches)[place(k)];
  }
  uint32_t place(uint32_t k) const { return k * pool.slots + index; }

  void queue_shadow_ray(const ShadowRay<Real>& shadow) const {
    if (sample().only_finds_aovs) return;
    const uint32_t at = place(sample().shadow_rays++);
    shadow_ray_at<Real>(pool, at) = shadow;
    push(pool, Queue::shadows, at);
  }

  void add(const BasicPathResult<Float>& result) const {
    PathResult more = lane(result, 0);
    if (sample().only_finds_aovs) more = {.albedo = more.albedo, .normal = more.normal};
    sample().result = sample().result + more;
  }

  /// Its ray has been traced, and any media along it shaded.
  void queue_end_of_ray(const Scene& scene, const Hit& found) const {
    if (found.primitive == none) {
      push(pool, Queue::misses, index);
      return;
    }
    const uint32_t key = GpuHitOrder::key_of(scene, found);
    pool.hits[index] = {found, key, take_ticket(pool.counters->hits_with_key[key])};
    push(pool, Queue::hits, index);
  }
};

}  // namespace lancer::cuda

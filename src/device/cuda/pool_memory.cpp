#include "device/cuda/pool_memory.h"

#include <algorithm>

#include "device/cuda/kernels/threads.h"
#include "device/cuda/uploaded_scene.h"

namespace lancer::cuda {
namespace {

/// Calls `place(pointer, bytes for each slot)`.
template <class Float, class Place>
void lay_out(const Globals& globals, Pool& pool, Place place) {
  using Real = RealOf<Float>;
  const size_t shadow_rays = max_shadow_rays(globals);
  place(pool.statuses, sizeof(SlotStatus));
  place(pool.samples, sizeof(SampleState));
  place(pool.hits, sizeof(SortedHit));
  place(pool.tilts, globals.scene.has_rounded_edges ? sizeof(Vec3) : 0);
  place(pool.shadow_results, shadow_rays * sizeof(ShadowResult));
  place(pool.segments, sizeof(Segment<Real>));
  place(pool.paths, sizeof(Aligned<PathState<Float>>));
  place(pool.branches, (globals.guide.max_branches - 1) * sizeof(Branch<Float>));
  place(pool.shadow_rays, shadow_rays * sizeof(Aligned<ShadowRay<Real>>));
  place(pool.sorted_hits, sizeof(uint32_t));
  for (size_t i = 0; i < queue_count; ++i)
    place(pool.queues[i], (static_cast<Queue>(i) < Queue::shadows ? 1 : shadow_rays) * 4);
}

template <class T>
void allocate(const Gpu& gpu, T*& pointer, size_t bytes, std::vector<Gpu::Buffer>& owner) {
  pointer = static_cast<T*>(owner.emplace_back(gpu.allocate(bytes)).get());
}

}  // namespace

uint32_t max_shadow_rays(const Globals& globals) {
  const Scene& scene = globals.scene;
  const size_t lights = scene.emitters.every_time.size() + scene.sampled_environments +
                        (scene.emitters.tree.nodes.empty() ? 0 : 1);
  // A ray's last stretch of a medium is shaded in the same iteration as its hit.
  return lights * (globals.guide.max_branches + (scene.media.empty() ? 0 : 1));
}

PoolMemory::PoolMemory(const Gpu& gpu, const Globals& globals, uint32_t wanted_slots) {
  const auto for_each_array = [&](auto place) {
    globals.precision == Precision::floats ? lay_out<Single<float>>(globals, pool_, place)
                                           : lay_out<float>(globals, pool_, place);
  };
  size_t slot_bytes = 0;
  for_each_array([&](auto& /*pointer*/, size_t bytes) { slot_bytes += bytes; });
  const size_t free = gpu.free_bytes();
  require_room(gpu, 2 * slot_bytes * block_size, free);
  // The places of shadow rays have 32 bits.
  const size_t numbered = none / std::max(max_shadow_rays(globals), 1U) / 2;
  pool_.slots = std::min({size_t{wanted_slots}, free / 2 / slot_bytes, numbered});

  for_each_array(
      [&](auto& pointer, size_t bytes) { allocate(gpu, pointer, bytes * pool_.slots, buffers_); });
  allocate(gpu, pool_.counters, sizeof(Counters), buffers_);
  allocate(gpu, pool_.key_starts, sizeof(Counters::hits_with_key), buffers_);
}

SweepMemory::SweepMemory(const Gpu& gpu, uint32_t max_gates, uint32_t list_size,
                         uint32_t wanted_blocks)
    : room_{list_size} {
  const size_t gate_bytes = max_gates * sizeof(StampedGate);
  const size_t event_bytes = 2 * sizeof(Event) * list_size;
  const size_t crossing_bytes = sizeof(MeshCrossing) * list_size;
  const size_t block_bytes = block_size * (gate_bytes + event_bytes + crossing_bytes);
  blocks_ = std::clamp<size_t>(gpu.free_bytes() / 4 / block_bytes, 1, wanted_blocks);

  const size_t threads = size_t{blocks_} * block_size;
  allocate(gpu, room_.stamps, threads * sizeof(uint64_t), buffers_);
  allocate(gpu, room_.gates, threads * gate_bytes, buffers_);
  allocate(gpu, room_.events, threads * event_bytes, buffers_);
  allocate(gpu, room_.crossings, threads * crossing_bytes, buffers_);
  gpu.clear(room_.stamps, threads * sizeof(uint64_t));
  gpu.clear(room_.gates, threads * gate_bytes);
}

}  // namespace lancer::cuda

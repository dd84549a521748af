#include "device/cuda/wavefront.h"

#include <algorithm>
#include <cstddef>

#include "base/stopwatch.h"
#include "device/cuda/arrays.h"
#include "device/cuda/kernels/threads.h"

namespace lancer::cuda {
namespace {

/// Several times what the largest cards run at once.
constexpr uint32_t max_slots = 1U << 20U;
/// A batch ends with its few longest paths, which leave the card idle. So it is long.
constexpr size_t max_batch_items = size_t{1} << 25U;
/// A display's watchdog ends a launch after about 2 s.
constexpr double iteration_seconds = 0.05;

uint32_t blocks_for(size_t threads) { return (threads + block_size - 1) / block_size; }

}  // namespace

Wavefront::Wavefront(const Gpu& gpu, const Globals& scene)
    : gpu_(gpu),
      job_{scene},
      max_items_(std::min(gpu.free_bytes() / 4 / (sizeof(PathResult) + sizeof(PixelTask) + 8),
                          max_batch_items)),
      job_buffer_(gpu.allocate(sizeof(Job))) {}

void Wavefront::set_learned(const PhotonMap& caustics, const Guide& guide) {
  if (guide.max_branches != job_.guide.max_branches) pool_.reset();
  job_.caustics = caustics;
  job_.guide = guide;
  learned_.clear();
  move_learned_arrays(job_, [&](const void* address, size_t bytes) -> const void* {
    return learned_.emplace_back(gpu_.copy_of(address, bytes)).get();
  });
}

size_t Wavefront::pixels_for(uint32_t samples) const {
  return std::max<size_t>(max_items_ / samples, 1);
}

bool Wavefront::add_samples(std::span<PixelTask> pixels, uint32_t end,
                            const std::function<bool()>& is_stopped) {
  if (pixels.empty()) return true;
  const uint32_t first = std::ranges::min_element(pixels, {}, &PixelTask::first)->first;
  if (first >= end) return true;
  const uint32_t items = pixels.size() * (end - first);
  reserve(pixels.size(), items);
  job_.batch = {.pixels = static_cast<PixelTask*>(pixels_.get()),
                .first = first,
                .length = end - first,
                .item_count = items,
                .results = static_cast<PathResult*>(results_.get()),
                .overflowed = static_cast<uint32_t*>(overflowed_.get())};
  gpu_.upload(pixels_.get(), pixels.data(), pixels.size_bytes());
  if (!trace_batch(is_stopped)) return false;

  launch("add_results_to_pixels", blocks_for(pixels.size()),
         {static_cast<uint32_t>(pixels.size())});
  gpu_.download(pixels.data(), pixels_.get(), pixels.size_bytes());
  return true;
}

void Wavefront::reserve(size_t pixels, uint32_t items) {
  if (pixels > reserved_pixels_) {
    pixels_.reset();
    pixels_ = gpu_.allocate((reserved_pixels_ = pixels) * sizeof(PixelTask));
  }
  if (items > reserved_items_) {
    if (reserved_items_ < max_slots) pool_.reset();
    results_ = overflowed_ = nullptr;
    results_ = gpu_.allocate((reserved_items_ = items) * sizeof(PathResult));
    overflowed_ = gpu_.allocate(items * sizeof(uint32_t));
  }
  if (!pool_) job_.pool = pool_.emplace(gpu_, job_, std::min(reserved_items_, max_slots)).pool();
}

void Wavefront::make_room_for_sweeps(uint32_t list_size) {
  if (job_.scene.geometry.solids.solids.empty()) return;
  // As many as the card runs at once.
  const uint32_t blocks = 8 * gpu_.info().multiprocessors;
  if (!sweeps_ || sweeps_->room().list_size != list_size)
    sweeps_.emplace(gpu_, job_.bvhs.max_gates, list_size, blocks);
  job_.pool.sweeps = sweeps_->room();
}

/// A sample whose sweep runs out of room starts again, with four times as much. It draws the same
/// numbers, so the picture does not depend on how much there was.
bool Wavefront::trace_batch(const std::function<bool()>& is_stopped) {
  const uint32_t all_items = job_.batch.item_count;
  Gpu::Buffer listed;
  for (uint32_t list_size = list_size_;; list_size *= 4) {
    make_room_for_sweeps(list_size);
    const std::optional<uint32_t> overflowed = drain(is_stopped);
    if (!overflowed || *overflowed == 0) return overflowed.has_value();
    if (*overflowed > all_items / 100) list_size_ = 4 * list_size;
    repeated_samples_ += *overflowed;

    std::vector<uint32_t> items(*overflowed);
    gpu_.download(items.data(), overflowed_.get(), std::span(items).size_bytes());
    listed = gpu_.copy_of(items.data(), std::span(items).size_bytes());
    job_.batch.items = static_cast<const uint32_t*>(listed.get());
    job_.batch.item_count = *overflowed;
  }
}

/// Returns how many items have overflowed, unless it is stopped.
std::optional<uint32_t> Wavefront::drain(const std::function<bool()>& is_stopped) {
  const Pool& pool = job_.pool;
  gpu_.upload(job_buffer_.get(), &job_, sizeof job_);
  gpu_.clear(pool.statuses, pool.slots * sizeof(SlotStatus));
  gpu_.clear(pool.counters, sizeof(Counters));

  constexpr size_t cleared_from = offsetof(Counters, lengths);
  Counters counters;
  const auto length_of = [&](Queue queue) { return counters.lengths[static_cast<size_t>(queue)]; };
  uint32_t used = 0;
  do {
    if (is_stopped && is_stopped()) return std::nullopt;
    const bool has_items = counters.items_taken < job_.batch.item_count;
    const uint32_t refilled = has_items ? std::min({width_, pool.slots, job_.batch.item_count}) : 0;
    used = std::max(used, refilled);

    const Stopwatch stopwatch;
    gpu_.clear(reinterpret_cast<char*>(pool.counters) + cleared_from,
               sizeof counters - cleared_from);
    iterate({used, refilled}, has_items ? used : length_of(Queue::rays));
    gpu_.download(&counters, pool.counters, offsetof(Counters, hits_with_key));
    rays_traced_ += length_of(Queue::rays) + length_of(Queue::shadows);

    if (stopwatch.seconds() > 4 * iteration_seconds) width_ = std::max(width_ / 2, 8 * block_size);
    if (stopwatch.seconds() < iteration_seconds && refilled == width_) width_ *= 2;
  } while (length_of(Queue::rays) > 0 || counters.items_taken < job_.batch.item_count);
  return counters.overflowed;
}

/// No queue of paths will be longer than `paths`.
void Wavefront::iterate(Extent extent, uint32_t paths) {
  const Scene& scene = job_.scene;
  const std::string in_precision =
      job_.precision == Precision::floats ? "_in_floats" : "_in_doubles";
  const uint32_t blocks = blocks_for(paths);
  const uint32_t tracing_blocks = sweeps_ ? std::min(blocks, sweeps_->blocks()) : blocks;

  launch("advance_slots" + in_precision, blocks_for(extent.count), extent);
  if (scene.has_absorption) launch("find_starting_media" + in_precision, tracing_blocks);
  launch("intersect_rays" + in_precision, tracing_blocks);
  if (!scene.media.empty()) launch("shade_volumes", tracing_blocks);
  launch("find_key_starts", blocks_for(GpuHitOrder::keys));
  launch("sort_hits", blocks);
  if (scene.has_rounded_edges) launch("probe_edges", tracing_blocks);
  launch("shade_hits" + in_precision, blocks);
  launch("shade_misses" + in_precision, blocks);
  launch("occlude_shadow_rays" + in_precision, tracing_blocks);
  launch("transmit_shadow_rays" + in_precision, tracing_blocks);
}

void Wavefront::launch(const std::string& kernel, uint32_t blocks, Extent extent) const {
  void* job = job_buffer_.get();
  std::array<void*, 2> parameters{static_cast<void*>(&job), &extent};
  gpu_.launch(kernel, blocks, parameters);
}

}  // namespace lancer::cuda

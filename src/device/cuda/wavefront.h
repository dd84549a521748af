#pragma once

#include <functional>
#include <optional>
#include <span>

#include "device/cuda/pool_memory.h"

namespace lancer::cuda {

/// Launches the stages in turn, over a pool of paths, until a batch of samples is done (Laine et
/// al., "Megakernels Considered Harmful", 2013). A slot whose sample has ended takes the next, so
/// the launches stay full. Whatever fails throws `GpuError`.
class Wavefront {
 public:
  /// The arrays of `scene` are on the card.
  Wavefront(const Gpu& gpu, const Globals& scene);

  /// These have their arrays on the host.
  void set_learned(const PhotonMap& caustics, const Guide& guide);

  /// How many pixels one call should have, to give each this many samples.
  size_t pixels_for(uint32_t samples) const;

  /// Gives each pixel its samples before `end`. Returns false if it was stopped, and has given
  /// none.
  bool add_samples(std::span<PixelTask> pixels, uint32_t end,
                   const std::function<bool()>& is_stopped = {});

  uint64_t rays_traced() const { return rays_traced_; }
  /// Of the samples, those that went again with more room for their sweeps.
  uint64_t repeated_samples() const { return repeated_samples_; }

 private:
  void reserve(size_t pixels, uint32_t items);
  void make_room_for_sweeps(uint32_t list_size);
  bool trace_batch(const std::function<bool()>& is_stopped);
  std::optional<uint32_t> drain(const std::function<bool()>& is_stopped);
  void iterate(Extent extent, uint32_t paths);
  void launch(const std::string& kernel, uint32_t blocks, Extent extent = {}) const;

  const Gpu& gpu_;
  Job job_;
  size_t max_items_;
  uint32_t list_size_ = 32;
  uint32_t width_ = 1U << 14U;  ///< The slots that an iteration may use.

  std::vector<Gpu::Buffer> learned_;
  std::optional<PoolMemory> pool_;
  std::optional<SweepMemory> sweeps_;
  Gpu::Buffer job_buffer_, pixels_, results_, overflowed_;
  size_t reserved_pixels_ = 0;
  uint32_t reserved_items_ = 0;
  uint64_t rays_traced_ = 0, repeated_samples_ = 0;
};

}  // namespace lancer::cuda

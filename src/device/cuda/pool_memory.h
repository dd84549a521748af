#pragma once

#include <vector>

#include "device/cuda/gpu.h"
#include "device/cuda/kernels/job.h"

namespace lancer::cuda {

/// The most that one path sends in one iteration, with all of its branches.
uint32_t max_shadow_rays(const Globals& globals);

/// Owns what a `Pool` points to. It has room for the worst case, so no queue can overflow.
class PoolMemory {
 public:
  /// With fewer slots than are wanted if they would take over half of the free memory.
  PoolMemory(const Gpu& gpu, const Globals& globals, uint32_t wanted_slots);

  const Pool& pool() const { return pool_; }

 private:
  Pool pool_;
  std::vector<Gpu::Buffer> buffers_;
};

/// Owns what a `SweepRoom` points to. The more that each thread has, the fewer have any.
class SweepMemory {
 public:
  SweepMemory(const Gpu& gpu, uint32_t max_gates, uint32_t list_size, uint32_t wanted_blocks);

  const SweepRoom& room() const { return room_; }
  /// The most that a launch may have, if it traces.
  uint32_t blocks() const { return blocks_; }

 private:
  SweepRoom room_;
  uint32_t blocks_;
  std::vector<Gpu::Buffer> buffers_;
};

}  // namespace lancer::cuda

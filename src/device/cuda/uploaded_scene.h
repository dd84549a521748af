#pragma once

#include <map>
#include <utility>
#include <vector>

#include "device/cuda/gpu.h"
#include "device/cuda/kernels/job.h"

namespace lancer::cuda {

/// A scene's arrays, in a card's memory.
class UploadedScene {
 public:
  /// By the address and size of the host's array.
  using Copies = std::map<std::pair<const void*, size_t>, Gpu::Buffer>;

  /// `earlier` are of arrays that are still on the host, unchanged. Those that this scene has too
  /// are not sent again. Throws `GpuError` at once if it cannot fit.
  UploadedScene(const Gpu& gpu, const Globals& on_host, Copies earlier = {});

  /// Without photons or a guide.
  const Globals& globals() const { return globals_; }
  const Copies& copies() const { return copies_; }

 private:
  Globals globals_;
  Copies copies_;
  Gpu::Buffer maps_, environments_;
};

/// Throws `GpuError` if it is more than `available`.
void require_room(const Gpu& gpu, size_t bytes, size_t available);

}  // namespace lancer::cuda

#pragma once

#include <bit>

#include "device/cpu/path_stages.h"
#include "render/setup.h"
#include "render/tiles.h"

namespace lancer::render {

/// The samples in a pass, which all gather from one set of photons. A tiny image takes more, so
/// that its batches are full. Under a shutter each sample has a scene of its own.
inline uint32_t pass_length(const Settings& settings) {
  if (settings.shutter) return 1;
  const ImageSize size = settings.size();
  return std::clamp<uint32_t>(std::bit_floor(static_cast<uint32_t>(4096 / size.area())), 4, 16);
}

/// One thread's share of a render.
class PathWorker {
 public:
  PathWorker(const Setup& setup, const cpu::Accelerator& accelerator)
      : setup_(setup),
        tracer_(accelerator, setup.scene()),
        work_(std::make_unique<cpu::PathWorkspace>()) {}

  /// Calls `add(sample, result)` for each sample, in order.
  template <class Add>
  void render(SampleCursor cursor, const kernel::PhotonMap& caustics, device::RayLog* log,
              Add add) {
    while (const int count = cursor.fill(work_->samples)) {
      cpu::run_path_stages({setup_.scene(), setup_.path, caustics, tracer_, *work_, count, log});
      for (int i = 0; i < count; ++i) add(work_->samples[i], work_->results[i]);
    }
  }

  uint64_t rays_traced() const { return tracer_.rays_traced(); }

 private:
  const Setup& setup_;
  cpu::Tracer tracer_;
  std::unique_ptr<cpu::PathWorkspace> work_;
};

}  // namespace lancer::render

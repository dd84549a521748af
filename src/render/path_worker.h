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

  /// Traces at most a wave of them. The results last until the next call.
  std::span<const kernel::PathResult> trace(std::span<const kernel::PixelSample> samples,
                                            const cpu::PathAids& aids) {
    cpu::run_path_stages({aids, setup_.scene(), setup_.path, tracer_, *work_, samples});
    return std::span(work_->results).first(samples.size());
  }

  /// Of the last wave, if that was for training.
  std::span<const kernel::GuideVertex<float>> vertices() const { return work_->vertices; }

  uint64_t rays_traced() const { return tracer_.rays_traced(); }

 private:
  const Setup& setup_;
  cpu::Tracer tracer_;
  std::unique_ptr<cpu::PathWorkspace> work_;
};

}  // namespace lancer::render

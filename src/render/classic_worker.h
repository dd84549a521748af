#pragma once

#include <utility>

#include "device/cpu/classic_stages.h"
#include "render/progress.h"
#include "render/setup.h"
#include "render/tiles.h"

namespace lancer::render {

/// One thread's share of a classic render.
class ClassicWorker {
 public:
  explicit ClassicWorker(const Setup& setup)
      : setup_(setup),
        tracer_(setup.accelerator(), setup.scene()),
        waiting_(size_t{4} * cpu::batch_size),
        work_(std::make_unique<cpu::ClassicWorkspace>()) {}

  /// Calls `finish(pixel, sum)` for each pixel in turn, with the sum of its samples from `first` to
  /// before `end`, until the counter stops it.
  template <class Finish>
  void render(std::span<const Pixel> pixels, uint32_t first, uint32_t end, ProgressCounter& counter,
              device::RayLog* log, Finish finish) {
    SampleCursor cursor(pixels, first, end);
    Vec3 sum;  // In doubles, since a pixel may have millions of samples.
    while (const int count = cursor.fill(work_->samples)) {
      render_batch(count, log);
      for (int i = 0; i < count; ++i) {
        const kernel::PixelSample& sample = work_->samples[i];
        sum += to_vec3(work_->colors[i]);
        if (sample.index + 1 == end) finish(Pixel{sample.x, sample.y}, std::exchange(sum, {}));
      }
      if (!counter.add(count)) return;
    }
  }

  uint64_t rays_traced() const { return tracer_.rays_traced(); }

 private:
  void render_batch(int count, device::RayLog* log) {
    const size_t logged = log == nullptr ? 0 : log->rays.size();
    while (true) {
      work_->waiting = waiting_;
      cpu::run_classic_stages({setup_.scene(), setup_.classic, tracer_, *work_, count, log});
      if (!work_->out_of_room) return;
      waiting_.resize(2 * waiting_.size());
      if (log != nullptr) log->rays.resize(logged);
    }
  }

  const Setup& setup_;
  cpu::Tracer tracer_;
  std::vector<cpu::WaitingRay> waiting_;
  std::unique_ptr<cpu::ClassicWorkspace> work_;
};

}  // namespace lancer::render

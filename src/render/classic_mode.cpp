#include "render/classic_mode.h"

#include <utility>

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "render/classic_stages.h"

namespace lancer::render {
namespace {

/// One thread's share of a render.
class Worker {
 public:
  Worker(const Setup& setup, const Accelerator& accelerator)
      : setup_(setup),
        tracer_(accelerator, setup.scene()),
        waiting_(size_t{4} * kernel::batch_size),
        work_(std::make_unique<kernel::ClassicWorkspace>()) {}

  /// Calls `finish(x, y, color)` for each pixel.
  template <class Finish>
  void render(std::span<const Pixel> pixels, Tally& tally, RayLog* log, Finish finish) {
    const uint32_t samples = setup_.classic.samples;
    SampleCursor cursor(pixels, 0, samples);
    Vec3 sum;  // In doubles, since a pixel may have millions of samples.
    while (const int count = cursor.fill(work_->samples)) {
      render_batch(count, log);
      for (int i = 0; i < count; ++i) {
        const kernel::PixelSample& sample = work_->samples[i];
        sum += to_vec3(work_->colors[i]);
        if (sample.index + 1 == samples)
          finish(sample.x, sample.y, to_rgb(std::exchange(sum, {}) / samples));
      }
      if (!tally.add(count)) return;
    }
  }

  uint64_t rays_traced() const { return tracer_.rays_traced(); }

 private:
  void render_batch(int count, RayLog* log) {
    const size_t logged = log == nullptr ? 0 : log->rays.size();
    while (true) {
      work_->waiting = waiting_;
      run_classic_stages({setup_.scene(), setup_.classic, tracer_, *work_, count, log});
      if (!work_->out_of_room) return;
      waiting_.resize(2 * waiting_.size());
      if (log != nullptr) log->rays.resize(logged);
    }
  }

  const Setup& setup_;
  Tracer tracer_;
  std::vector<kernel::WaitingRay> waiting_;
  std::unique_ptr<kernel::ClassicWorkspace> work_;
};

}  // namespace

Rendering render_classic(const Setup& setup, const Accelerator& accelerator,
                         const Progress& progress) {
  Rendering result{.image = Image(setup.size()),
                   .samples = static_cast<double>(setup.classic.samples)};
  Tally tally(progress, static_cast<double>(setup.size().area()) * result.samples);
  tbb::enumerable_thread_specific<Worker> workers(std::cref(setup), std::cref(accelerator));
  const Tiles tiles(setup.size());
  tbb::parallel_for(0, tiles.count(), [&](int tile) {
    if (tally.is_stopped()) return;
    kernel::PerRay<Pixel> room;
    workers.local().render(tiles.pixels(tile, room), tally, nullptr,
                           [&](int x, int y, Rgb color) { result.image.at(x, y) = {color, 1}; });
  });
  for (const Worker& worker : workers) result.rays += worker.rays_traced();
  result.is_complete = !tally.is_stopped();
  return result;
}

Rgb inspect_classic(const Setup& setup, const Accelerator& accelerator, Pixel pixel, RayLog& log) {
  const Progress nobody;
  Tally tally(nobody, 1);
  Rgb mean;
  Worker(setup, accelerator).render({&pixel, 1}, tally, &log, [&](int /*x*/, int /*y*/, Rgb color) {
    mean = color;
  });
  return mean;
}

}  // namespace lancer::render

#include "render/classic_mode.h"

#include <utility>

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "device/cpu/classic_stages.h"
#include "render/partition.h"

namespace lancer::render {
namespace {

/// One thread's share of a render.
class Worker {
 public:
  Worker(const Setup& setup, const cpu::Accelerator& accelerator)
      : setup_(setup),
        tracer_(accelerator, setup.scene()),
        waiting_(size_t{4} * cpu::batch_size),
        work_(std::make_unique<cpu::ClassicWorkspace>()) {}

  /// Calls `finish(x, y, color)` for each pixel.
  template <class Finish>
  void render(std::span<const Pixel> pixels, ProgressCounter& counter, device::RayLog* log,
              Finish finish) {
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

class ClassicRender {
 public:
  ClassicRender(const Setup& setup, Control& control)
      : control_(control),
        partition_(control.communicator, 1),
        tiles_(setup.size()),
        work_{Image(setup.size()), setup.classic.samples, std::vector<char>(tiles_.count())},
        workers_(std::cref(setup), std::cref(setup.accelerator())),
        counter_(control.progress, static_cast<double>(setup.size().area()) * work_.samples /
                                       control.communicator.size()) {
    if (const std::optional<RenderState> resumed = std::exchange(control.resumed, std::nullopt))
      resume(resumed->film);
  }

  ClassicSamples run() && {
    while (true) {
      const Status status = control_.synchronize({!render_tiles(), counter_.is_stopped()});
      work_.is_complete = !status.has_tiles_left;
      if (work_.is_complete || status.is_interrupted) break;
      if (status.is_checkpoint_due) control_.write_checkpoint(work_.state());
    }
    for (const Worker& worker : workers_) work_.statistics.rays += worker.rays_traced();
    work_.statistics.invalid_samples = invalid_samples_;
    return std::move(work_);
  }

 private:
  void resume(const Film& film) {
    const Image stored = film.mean(Film::Channel::color);
    double left = 0;
    for (int tile = 0; tile < tiles_.count(); ++tile) {
      cpu::PerRay<Pixel> room;
      for (const Pixel pixel :
           partition_.has_tile(tile) ? tiles_.pixels(tile, room) : std::span<const Pixel>()) {
        const bool is_done = film.samples_at(pixel) > 0;
        if (is_done) work_.image.at(pixel.x, pixel.y) = stored.at(pixel.x, pixel.y);
        left += is_done ? 0 : work_.samples;
      }
    }
    has_resumed_ = true;
    counter_.expect(std::max(left, 1.0));
  }

  /// Returns whether this rank has finished.
  bool render_tiles() {
    std::atomic<bool> is_whole = true;
    std::atomic<bool> has_begun = false;
    tbb::parallel_for(0, tiles_.count(), [&](int tile) {
      if (work_.is_tile_finished[tile] != 0 || !partition_.has_tile(tile)) return;
      cpu::PerRay<Pixel> room;
      auto pixels = tiles_.pixels(tile, room);
      // A tile that was interrupted has its first pixels.
      while (has_resumed_ && !pixels.empty() && work_.image.at(pixels[0].x, pixels[0].y).alpha > 0)
        pixels = pixels.subspan(1);
      if (!pixels.empty() && !counter_.is_stopped() &&
          !(has_begun.exchange(true) && control_.is_checkpoint_due())) {
        workers_.local().render(pixels, counter_, nullptr, [&](int x, int y, Rgb color) {
          if (!std::isfinite(average(color))) ++invalid_samples_;
          work_.image.at(x, y) = {color, 1};
        });
      }
      work_.is_tile_finished[tile] =
          pixels.empty() || work_.image.at(pixels.back().x, pixels.back().y).alpha > 0 ? 1 : 0;
      if (work_.is_tile_finished[tile] == 0) is_whole = false;
    });
    return is_whole;
  }

  const Control& control_;
  Partition partition_;
  Tiles tiles_;
  ClassicSamples work_;
  std::atomic<uint64_t> invalid_samples_ = 0;
  bool has_resumed_ = false;
  tbb::enumerable_thread_specific<Worker> workers_;
  ProgressCounter counter_;
};

}  // namespace

ClassicSamples render_classic(const Setup& setup, Control control) {
  return ClassicRender(setup, control).run();
}

Rgb inspect_classic(const Setup& setup, Pixel pixel, device::RayLog& log) {
  const Progress nobody;
  ProgressCounter counter(nobody, 1);
  Rgb mean;
  Worker(setup, setup.accelerator())
      .render({&pixel, 1}, counter, &log, [&](int /*x*/, int /*y*/, Rgb color) { mean = color; });
  return mean;
}

}  // namespace lancer::render

#include "render/classic_mode.h"

#include <utility>

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "device/cpu/classic_stages.h"
#include "render/long/keeper.h"
#include "render/long/share.h"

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
  void render(std::span<const Pixel> pixels, Tally& tally, device::RayLog* log, Finish finish) {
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

/// A tile gets all its samples at once, so the picture itself is the work so far.
class ClassicRender {
 public:
  ClassicRender(const Setup& setup, const cpu::Accelerator& accelerator, const Progress& progress,
                Keeper& keeper)
      : samples_(setup.classic.samples),
        keeper_(keeper),
        share_(keeper.team(), 1),
        tiles_(setup.size()),
        image_(setup.size()),
        is_finished_(tiles_.count()),
        workers_(std::cref(setup), std::cref(accelerator)),
        tally_(progress,
               static_cast<double>(setup.size().area()) * samples_ / keeper.team().size()) {
    if (const std::optional<Checkpoint> resumed = keeper.take_resumed()) resume(resumed->film);
  }

  Rendering run() {
    Keeper::Verdict verdict;
    do {
      verdict = keeper_.confer({!render_tiles(), tally_.is_stopped()});
      const bool is_last = !verdict.has_tiles_left || verdict.is_interrupted;
      if (is_last ? keeper_.wants_last(!verdict.has_tiles_left) : verdict.is_due)
        keeper_.keep(Film::of_classic(image_, samples_), 0, is_finished_);
    } while (verdict.has_tiles_left && !verdict.is_interrupted);
    if (keeper_.team().size() > 1) {
      const Film whole = keeper_.gathered(Film::of_classic(image_, samples_));
      if (keeper_.team().is_leader()) image_ = whole.mean(Film::Channel::color);
    }
    Rendering result{.image = std::move(image_),
                     .samples = 1.0 * samples_,
                     .is_complete = !verdict.has_tiles_left};
    for (const Worker& worker : workers_) result.rays += worker.rays_traced();
    return result;
  }

 private:
  void resume(const Film& film) {
    const Image stored = film.mean(Film::Channel::color);
    double left = 0;
    for (int tile = 0; tile < tiles_.count(); ++tile) {
      cpu::PerRay<Pixel> room;
      for (const Pixel pixel :
           share_.has_tile(tile) ? tiles_.pixels(tile, room) : std::span<const Pixel>()) {
        const bool is_done = film.samples_at(pixel) > 0;
        if (is_done) image_.at(pixel.x, pixel.y) = stored.at(pixel.x, pixel.y);
        left += is_done ? 0 : samples_;
      }
    }
    has_resumed_ = true;
    tally_.expect(std::max(left, 1.0));
  }

  /// Returns whether this member has finished.
  bool render_tiles() {
    std::atomic<bool> is_whole = true;
    std::atomic<bool> has_begun = false;
    tbb::parallel_for(0, tiles_.count(), [&](int tile) {
      if (is_finished_[tile] != 0 || !share_.has_tile(tile)) return;
      cpu::PerRay<Pixel> room;
      auto pixels = tiles_.pixels(tile, room);
      // A tile that was interrupted has its first pixels.
      while (has_resumed_ && !pixels.empty() && image_.at(pixels[0].x, pixels[0].y).alpha > 0)
        pixels = pixels.subspan(1);
      if (!pixels.empty() && !tally_.is_stopped() &&
          !(has_begun.exchange(true) && keeper_.is_due())) {
        workers_.local().render(pixels, tally_, nullptr,
                                [&](int x, int y, Rgb color) { image_.at(x, y) = {color, 1}; });
      }
      is_finished_[tile] =
          pixels.empty() || image_.at(pixels.back().x, pixels.back().y).alpha > 0 ? 1 : 0;
      if (is_finished_[tile] == 0) is_whole = false;
    });
    return is_whole;
  }

  uint32_t samples_;
  Keeper& keeper_;
  Share share_;
  Tiles tiles_;
  Image image_;
  std::vector<char> is_finished_;
  bool has_resumed_ = false;
  tbb::enumerable_thread_specific<Worker> workers_;
  Tally tally_;
};

}  // namespace

Rendering render_classic(const Setup& setup, const cpu::Accelerator& accelerator,
                         const Progress& progress, Keeper& keeper) {
  return ClassicRender(setup, accelerator, progress, keeper).run();
}

Rgb inspect_classic(const Setup& setup, const cpu::Accelerator& accelerator, Pixel pixel,
                    device::RayLog& log) {
  const Progress nobody;
  Tally tally(nobody, 1);
  Rgb mean;
  Worker(setup, accelerator).render({&pixel, 1}, tally, &log, [&](int /*x*/, int /*y*/, Rgb color) {
    mean = color;
  });
  return mean;
}

}  // namespace lancer::render

#include "render/classic_mode.h"

#include <utility>

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "base/stopwatch.h"
#include "render/classic_worker.h"
#include "render/partition.h"
#include "render/slice.h"

namespace lancer::render {
namespace {

using Workers = tbb::enumerable_thread_specific<ClassicWorker>;

class ClassicRender {
 public:
  ClassicRender(const Setup& setup, Control& control)
      : setup_(setup),
        control_(control),
        partition_(control.communicator, 1),
        tiles_(setup.size()),
        work_{Image(setup.size()), setup.classic.samples, std::vector<char>(tiles_.count())},
        workers_(std::cref(setup)),
        counter_(control.progress, static_cast<double>(setup.size().area()) * work_.samples /
                                       control.communicator.size()) {
    if (const std::optional<RenderState> resumed = std::exchange(control.resumed, std::nullopt))
      resume(resumed->film);
  }

  ClassicSamples run() && {
    while (true) {
      const bool is_whole = setup_.shutter ? render_chunks() : render_tiles();
      const Status status = control_.synchronize({!is_whole, counter_.is_stopped()});
      work_.is_complete = !status.has_tiles_left;
      if (work_.is_complete || status.is_interrupted) break;
      if (status.is_checkpoint_due) control_.write_checkpoint(work_.state());
    }
    count_rays(workers_);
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
        workers_.local().render(pixels, 0, work_.samples, counter_, nullptr,
                                [&](Pixel pixel, Vec3 sum) { finish(pixel, sum); });
      }
      work_.is_tile_finished[tile] =
          pixels.empty() || work_.image.at(pixels.back().x, pixels.back().y).alpha > 0 ? 1 : 0;
      if (work_.is_tile_finished[tile] == 0) is_whole = false;
    });
    return is_whole;
  }

  /// Under a shutter, a chunk of tiles goes through all the slices before the next begins, so that
  /// an interrupt loses little. Returns whether this rank has finished.
  bool render_chunks() {
    std::vector<int> left;
    for (int tile = 0; tile < tiles_.count(); ++tile) {
      cpu::PerRay<Pixel> room;
      const Pixel corner = tiles_.pixels(tile, room)[0];
      if (work_.image.at(corner.x, corner.y).alpha > 0) work_.is_tile_finished[tile] = 1;
      if (work_.is_tile_finished[tile] == 0 && partition_.has_tile(tile)) left.push_back(tile);
    }
    std::span<const int> rest = left;
    while (!rest.empty()) {
      rest = rest.subspan(render_chunk(rest));
      if (counter_.is_stopped() || control_.is_checkpoint_due()) break;
    }
    return rest.empty();
  }

  /// Returns how many of the tiles it has finished. The first slice takes on more of them until the
  /// chunk is worth the time of posing the scene for it.
  size_t render_chunk(std::span<const int> tiles) {
    constexpr double least_seconds = 2, worth_of_posing = 10;
    const size_t step = size_t{16} * tbb::this_task_arena::max_concurrency();
    std::vector<cpu::PerRay<Vec3>> sums;
    for (uint32_t sample = 0; sample < work_.samples; ++sample) {
      if (counter_.is_stopped()) return 0;
      Stopwatch stopwatch;
      const Slice slice = slice_of_sample(setup_, sample);
      const double enough =
          std::max(least_seconds / work_.samples, worth_of_posing * stopwatch.lap());
      Workers workers(std::cref(slice.setup));
      size_t done = 0;
      do {
        if (sample == 0) sums.resize(std::min(done + step, tiles.size()));
        tbb::parallel_for(done, sums.size(), [&](size_t i) {
          cpu::PerRay<Pixel> room;
          workers.local().render(
              tiles_.pixels(tiles[i], room), sample, sample + 1, counter_, nullptr,
              [sum = sums[i].begin()](Pixel /*pixel*/, Vec3 color) mutable { *sum++ += color; });
        });
        done = sums.size();
      } while (sample == 0 && done < tiles.size() && stopwatch.seconds() < enough &&
               !counter_.is_stopped());
      count_rays(workers);
    }
    for (size_t i = 0; i < sums.size(); ++i) {
      cpu::PerRay<Pixel> room;
      const std::span<const Pixel> pixels = tiles_.pixels(tiles[i], room);
      for (size_t k = 0; k < pixels.size(); ++k) finish(pixels[k], sums[i][k]);
      work_.is_tile_finished[tiles[i]] = 1;
    }
    return sums.size();
  }

  void finish(Pixel pixel, Vec3 sum) {
    const Rgb color = to_rgb(sum / work_.samples);
    if (!std::isfinite(average(color))) ++invalid_samples_;
    work_.image.at(pixel.x, pixel.y) = {color, 1};
  }

  void count_rays(const Workers& workers) {
    for (const ClassicWorker& worker : workers) work_.statistics.rays += worker.rays_traced();
  }

  const Setup& setup_;
  const Control& control_;
  Partition partition_;
  Tiles tiles_;
  ClassicSamples work_;
  std::atomic<uint64_t> invalid_samples_ = 0;
  bool has_resumed_ = false;
  Workers workers_;
  ProgressCounter counter_;
};

}  // namespace

RenderState ClassicSamples::state() const {
  std::vector<char> is_pixel_finished(image.pixels().size());
  std::ranges::transform(image.pixels(), is_pixel_finished.begin(),
                         [](const Rgba& pixel) -> char { return pixel.alpha > 0 ? 1 : 0; });
  return {Film::of_classic(image, samples), 0, std::move(is_pixel_finished)};
}

ClassicSamples render_classic(const Setup& setup, Control control) {
  return ClassicRender(setup, control).run();
}

Rgb inspect_classic(const Setup& setup, Pixel pixel, uint32_t first, uint32_t samples,
                    device::RayLog& log) {
  const Progress nobody;
  ProgressCounter counter(nobody, 1);
  Rgb mean;
  ClassicWorker(setup).render({&pixel, 1}, first, first + samples, counter, &log,
                              [&](Pixel /*pixel*/, Vec3 sum) { mean = to_rgb(sum / samples); });
  return mean;
}

}  // namespace lancer::render

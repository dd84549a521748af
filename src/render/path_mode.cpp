#include "render/path_mode.h"

#include <bit>
#include <numeric>

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "base/stopwatch.h"
#include "render/caustics/caustics.h"
#include "render/denoise.h"
#include "render/layers.h"
#include "render/path_stages.h"

namespace lancer::render {
namespace {

/// The samples in a pass, which all gather from one set of photons. A tiny image takes more, so
/// that its batches are full.
uint32_t pass_length(ImageSize size) {
  return std::clamp<uint32_t>(std::bit_floor(static_cast<uint32_t>(4096 / size.area())), 4, 16);
}

/// One thread's share of a render.
class Worker {
 public:
  Worker(const Setup& setup, const Accelerator& accelerator)
      : setup_(setup),
        tracer_(accelerator, setup.scene()),
        work_(std::make_unique<kernel::PathWorkspace>()) {}

  /// Calls `add(sample, result)` for each sample, in order.
  template <class Add>
  void render(SampleCursor cursor, const kernel::PhotonMap& caustics, RayLog* log, Add add) {
    while (const int count = cursor.fill(work_->samples)) {
      run_path_stages({setup_.scene(), setup_.path, caustics, tracer_, *work_, count, log});
      for (int i = 0; i < count; ++i) add(work_->samples[i], work_->results[i]);
    }
  }

  uint64_t rays_traced() const { return tracer_.rays_traced(); }

 private:
  const Setup& setup_;
  Tracer tracer_;
  std::unique_ptr<kernel::PathWorkspace> work_;
};

/// Adds passes to the tiles that are still noisy, until none is or a limit is reached.
class PathRender {
 public:
  PathRender(const Setup& setup, const Accelerator& accelerator, const Progress& progress)
      : setup_(setup),
        schedule_(setup.schedule),
        judging_step_(std::max(schedule_.judging_step, pass_length(setup.size()))),
        tiles_(setup.size()),
        film_(setup.size()),
        caustics_(setup, accelerator),
        workers_(std::cref(setup), std::cref(accelerator)),
        tally_(progress, static_cast<double>(setup.size().area()) * schedule_.most_samples),
        unfinished_(tiles_.count()) {
    std::iota(unfinished_.begin(), unfinished_.end(), 0);
    if (schedule_.seconds) {
      // Denoising comes out of the time allowed, but may not take more than half of it.
      const double reserved = schedule_.denoise ? denoising_seconds(setup.size()) : 0;
      seconds_ = std::max(*schedule_.seconds - reserved, *schedule_.seconds / 2);
    }
  }

  Rendering run(const Glimpse& glimpse) {
    // Under a time limit, the one sample that every pixel must have comes first.
    const bool starts_with_one = schedule_.seconds || glimpse;
    while (has_work()) {
      add_pass(starts_with_one);
      if (glimpse && !tally_.is_stopped()) glimpse(film_, done_);
    }
    return finish();
  }

  /// Renders only the tiles that have a say in when the pixel's own stops. That spreads by one tile
  /// each time noise is judged, but only along a chain of tiles that each turn noisy again just in
  /// time. One that is longer than `reach` is too unlikely to be worth the whole image.
  uint32_t samples_at(Pixel pixel) {
    constexpr uint32_t reach = 8;
    const int own = tiles_.containing(pixel);
    while (has_work() && std::ranges::binary_search(unfinished_, own)) {
      const uint32_t judgements_left = (schedule_.most_samples - done_ - 1) / judging_step_;
      std::erase_if(unfinished_, [&](int tile) {
        return tiles_.steps_between(tile, own) > static_cast<int>(std::min(reach, judgements_left));
      });
      do add_pass(false);
      while (has_work() && done_ % judging_step_ != 0);
    }
    return film_.samples_at(pixel);
  }

 private:
  bool has_work() const {
    return done_ < schedule_.most_samples && !unfinished_.empty() && !must_stop(done_);
  }

  void add_pass(bool starts_with_one) {
    const uint32_t length = pass_length(setup_.size());
    if (done_ % length == 0) caustics_.shoot(done_ / length);
    const uint32_t end = starts_with_one && done_ == 0
                             ? 1
                             : std::min(done_ - done_ % length + length, schedule_.most_samples);
    add_samples(done_, end);
    done_ = end;
    if (schedule_.noise > 0 && done_ % judging_step_ == 0) drop_clean_tiles(done_);
  }

  double share_of_time() const { return stopwatch_.seconds() / seconds_; }
  bool must_stop(uint32_t done) const {
    return tally_.is_stopped() || (done > 0 && share_of_time() >= 1);
  }

  void add_samples(uint32_t first, uint32_t end) {
    const kernel::PhotonMap caustics = caustics_.map();
    tbb::parallel_for(size_t{0}, unfinished_.size(), [&](size_t i) {
      if (must_stop(first)) return;
      kernel::PerRay<Pixel> room;
      const std::span<const Pixel> pixels = tiles_.pixels(unfinished_[i], room);
      workers_.local().render({pixels, first, end}, caustics, nullptr,
                              [&](const kernel::PixelSample& sample,
                                  const kernel::PathResult& result) { film_.add(sample, result); });
      tally_.add(static_cast<int>(pixels.size() * (end - first)), share_of_time());
    });
  }

  void drop_clean_tiles(uint32_t done) {
    std::vector<double> samples_left(tiles_.count());
    tbb::parallel_for(size_t{0}, unfinished_.size(), [&](size_t i) {
      kernel::PerRay<Pixel> room;
      const std::span<const Pixel> pixels = tiles_.pixels(unfinished_[i], room);
      const double noise = film_.noise(pixels, setup_.view_transform.gain);
      const double needed =
          std::min<double>(done * square(noise / schedule_.noise), schedule_.most_samples);
      samples_left[unfinished_[i]] =
          std::max(0.0, needed - done) * static_cast<double>(pixels.size());
    });
    // A tile beside a noisy one may only have missed the same rare, bright paths so far.
    const auto is_noisy = [&](int tile) { return samples_left[tile] > 0; };
    std::erase_if(unfinished_,
                  [&](int tile) { return std::ranges::none_of(tiles_.around(tile), is_noisy); });
    tally_.expect(std::reduce(samples_left.begin(), samples_left.end(), tally_.done()));
  }

  Rendering finish() {
    const Stopwatch denoising;
    const bool denoise = schedule_.denoise && !tally_.is_stopped();
    const auto keep_going = [&](double /*fraction_done*/) { return tally_.add(0); };
    Rendering result{.image = denoise ? denoised(film_, setup_, Care::full, keep_going)
                                      : film_.mean(Film::Channel::color),
                     .rays = caustics_.rays_traced(),
                     .samples = tally_.done() / static_cast<double>(setup_.size().area()),
                     .is_complete = !tally_.is_stopped()};
    if (denoise) result.denoising_seconds = denoising.seconds();
    for (const Worker& worker : workers_) result.rays += worker.rays_traced();
    for (const auto& [kind, channel] : {std::pair{LayerKind::albedo, Film::Channel::albedo},
                                        std::pair{LayerKind::normal, Film::Channel::normal}}) {
      if (setup_.layers.contains(kind))
        result.layers.push_back(named_layer(kind, film_.mean(channel)));
    }
    return result;
  }

  Stopwatch stopwatch_;
  const Setup& setup_;
  const Schedule& schedule_;
  uint32_t judging_step_;
  Tiles tiles_;
  Film film_;
  Caustics caustics_;
  tbb::enumerable_thread_specific<Worker> workers_;
  Tally tally_;
  std::vector<int> unfinished_;
  uint32_t done_ = 0;  ///< The samples in each pixel of the unfinished tiles.
  double seconds_ = infinity;
};

}  // namespace

Rendering render_path(const Setup& setup, const Accelerator& accelerator, const Progress& progress,
                      const Glimpse& glimpse) {
  return PathRender(setup, accelerator, progress).run(glimpse);
}

uint32_t adaptive_samples_at(const Setup& setup, const Accelerator& accelerator, Pixel pixel,
                             const Progress& progress) {
  return PathRender(setup, accelerator, progress).samples_at(pixel);
}

Rgb inspect_path(const Setup& setup, const Accelerator& accelerator, Pixel pixel, uint32_t samples,
                 RayLog& log, const Progress& progress) {
  Caustics caustics(setup, accelerator);
  Worker worker(setup, accelerator);
  const uint32_t length = pass_length(setup.size());
  Vec3 sum;
  for (uint32_t first = 0; first < samples; first += length) {
    if (progress && !progress(static_cast<double>(first) / samples)) break;
    caustics.shoot(first / length);
    worker.render({{&pixel, 1}, first, std::min(first + length, samples)}, caustics.map(), &log,
                  [&](const kernel::PixelSample& /*sample*/, const kernel::PathResult& result) {
                    sum += to_vec3(result.color);
                  });
  }
  return to_rgb(sum / samples);
}

}  // namespace lancer::render

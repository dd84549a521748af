#include "render/path_mode.h"

#include <numeric>
#include <utility>

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "render/caustics/caustics.h"
#include "render/denoise.h"
#include "render/layers.h"
#include "render/long/keeper.h"
#include "render/long/share.h"
#include "render/path_worker.h"

namespace lancer::render {
namespace {

/// Adds passes to the tiles that are still noisy, until none is or a limit is reached. Samples are
/// numbered from the start of the whole render, of which this may be a part.
class PathRender {
 public:
  PathRender(const Setup& setup, const cpu::Accelerator& accelerator, const Progress& progress,
             Keeper& keeper)
      : setup_(setup),
        schedule_(setup.schedule),
        keeper_(keeper),
        pass_length_(pass_length(setup.size())),
        judging_step_(std::max(schedule_.judging_step, pass_length_)),
        next_(schedule_.first_sample),
        end_(next_ + schedule_.max_samples),
        share_(keeper.team(), schedule_.noise > 0 || schedule_.seconds
                                  ? 1
                                  : (end_ - 1) / pass_length_ - next_ / pass_length_ + 1),
        tiles_(setup.size()),
        next_of_tile_(tiles_.count(), next_),
        is_finished_(tiles_.count()),
        film_(starting_film()),
        caustics_(setup, accelerator),
        workers_(std::cref(setup), std::cref(accelerator)),
        tally_(progress, static_cast<double>(setup.size().area()) *
                             (end_ - std::min(next_, end_ - 1)) / keeper.team().size()) {
    if (schedule_.seconds) {
      // Denoising comes out of the time allowed, but may not take more than half of it.
      const double reserved =
          schedule_.denoise ? denoising_seconds(setup.size()) + keeper.seconds_to_write() : 0;
      seconds_ = std::max(*schedule_.seconds - reserved, *schedule_.seconds / 2);
    }
  }

  Rendering run(const Glimpse& glimpse) {
    // Under a time limit, the one sample that every pixel must have comes first.
    const bool starts_with_one = schedule_.seconds || glimpse;
    while (has_work()) {
      work_on_round(starts_with_one);
      if (glimpse && !verdict_.is_interrupted) glimpse(film_, next_ - schedule_.first_sample);
      if (verdict_.is_due && has_work()) keeper_.keep(film_, next_, is_finished_);
    }
    const Film& film = keeper_.keep_last(std::move(film_), next_, is_finished_,
                                         !verdict_.is_interrupted, schedule_.denoise);
    if (keeper_.team().is_leader()) return finish(film);
    return {.image = Image({1, 1}), .is_complete = !verdict_.is_interrupted};
  }

  /// Renders only the tiles that have a say in when the pixel's own stops. That spreads by one tile
  /// each time noise is judged, but only along a chain of tiles that each turn noisy again just in
  /// time. One that is longer than `reach` is too unlikely to be worth the whole image.
  uint32_t samples_at(Pixel pixel) {
    constexpr uint32_t reach = 8;
    const int own = tiles_.containing(pixel);
    while (has_work() && is_finished_[own] == 0) {
      const uint32_t judgements_left = (end_ - 1) / judging_step_ - next_ / judging_step_;
      for (int tile = 0; tile < tiles_.count(); ++tile) {
        if (tiles_.steps_between(tile, own) > static_cast<int>(std::min(reach, judgements_left)))
          is_finished_[tile] = 1;
      }
      work_on_round(false);
    }
    return film_.samples_at(pixel);
  }

 private:
  /// Under another rule for stopping, a resumed render looks at every tile again.
  Film starting_film() {
    std::optional<Checkpoint> resumed = keeper_.take_resumed();
    if (!resumed) return Film(setup_.size());
    for (int tile = 0; tile < tiles_.count(); ++tile) {
      cpu::PerRay<Pixel> room;
      const std::span<const Pixel> pixels = tiles_.pixels(tile, room);
      next_of_tile_[tile] += resumed->film.samples_at(pixels[0]);
      if (share_.crew() > 0 || !share_.has_tile(tile)) resumed->film.clear(pixels);
    }
    const bool goes_on = keeper_.has_same_schedule(*resumed);
    next_ = goes_on ? resumed->header.next_sample : std::ranges::min(next_of_tile_);
    if (goes_on) is_finished_ = resumed->is_tile_finished;
    return std::move(resumed->film);
  }

  bool has_work() const {
    return next_ < end_ && std::ranges::count(is_finished_, 0) > 0 && !verdict_.is_interrupted &&
           !verdict_.is_late;
  }

  double share_of_time() const { return stopwatch_.seconds() / seconds_; }
  bool is_late() const { return next_ > schedule_.first_sample && share_of_time() >= 1; }

  /// A round is a pass for each crew. A lone crew may break it off, and come back to it.
  void work_on_round(bool starts_with_one) {
    const uint32_t start = next_ - next_ % pass_length_;
    const uint32_t round_end = starts_with_one && next_ == schedule_.first_sample
                                   ? next_ + 1
                                   : std::min(start + share_.crews() * pass_length_, end_);
    const uint32_t own_start = start + share_.crew() * pass_length_;
    const bool has_tiles_left =
        !add_samples(std::max(own_start, next_), std::min(own_start + pass_length_, round_end));

    verdict_ = keeper_.confer({has_tiles_left, tally_.is_stopped(), share_of_time() >= 1});
    if (verdict_.has_tiles_left) {
      verdict_.is_late &= next_ > schedule_.first_sample;
      return;
    }
    next_ = round_end;
    if (schedule_.noise > 0 && next_ % judging_step_ == 0) finish_clean_tiles();
  }

  /// Returns whether every tile of this member got them.
  bool add_samples(uint32_t first, uint32_t end) {
    if (first >= end) return true;
    if (std::exchange(photons_pass_, first / pass_length_) != first / pass_length_)
      caustics_.shoot(first / pass_length_);
    const kernel::PhotonMap caustics = caustics_.map();
    std::atomic<bool> is_whole = true;
    std::atomic<bool> has_begun = false;
    tbb::parallel_for(0, tiles_.count(), [&](int tile) {
      const uint32_t from = std::max(first, next_of_tile_[tile]);
      if (from >= end || is_finished_[tile] != 0 || !share_.has_tile(tile)) return;
      const bool is_called_off =
          tally_.is_stopped() || is_late() || (has_begun.exchange(true) && keeper_.is_due());
      if (is_called_off && share_.crews() == 1) {
        is_whole = false;
        return;
      }
      cpu::PerRay<Pixel> room;
      const std::span<const Pixel> pixels = tiles_.pixels(tile, room);
      workers_.local().render({pixels, from, end}, caustics, nullptr,
                              [&](const kernel::PixelSample& sample,
                                  const kernel::PathResult& result) { film_.add(sample, result); });
      next_of_tile_[tile] = end;
      tally_.add(static_cast<int>(pixels.size() * (end - from)), share_of_time());
    });
    return is_whole;
  }

  void finish_clean_tiles() {
    const double done = next_ - schedule_.first_sample;
    std::vector<double> samples_left(tiles_.count());
    tbb::parallel_for(0, tiles_.count(), [&](int tile) {
      if (is_finished_[tile] != 0 || !share_.has_tile(tile)) return;
      cpu::PerRay<Pixel> room;
      const std::span<const Pixel> pixels = tiles_.pixels(tile, room);
      const double noise = film_.noise(pixels, setup_.view_transform.gain);
      const double needed =
          std::min<double>(done * square(noise / schedule_.noise), schedule_.max_samples);
      samples_left[tile] = std::max(0.0, needed - done) * static_cast<double>(pixels.size());
    });
    tally_.expect(std::reduce(samples_left.begin(), samples_left.end(), tally_.done()));
    keeper_.team().sum_for_all(samples_left);
    // A tile beside a noisy one may only have missed the same rare, bright paths so far.
    const auto is_noisy = [&](int tile) { return samples_left[tile] > 0; };
    for (int tile = 0; tile < tiles_.count(); ++tile) {
      if (std::ranges::none_of(tiles_.around(tile), is_noisy)) is_finished_[tile] = 1;
    }
  }

  /// If the denoiser is interrupted, the picture is the noisy one.
  Rendering finish(const Film& film) {
    const Stopwatch denoising;
    const bool denoise = schedule_.denoise && !verdict_.is_interrupted;
    const auto keep_going = [&](double /*fraction_done*/) { return tally_.add(0); };
    std::optional<Image> clean;
    if (denoise) clean = denoised(film, setup_.keeps_seen(), Care::full, keep_going);
    const bool is_complete = denoise ? !tally_.is_stopped() : !verdict_.is_interrupted;
    Rendering result{
        .image = clean && is_complete ? std::move(*clean) : film.mean(Film::Channel::color),
        .rays = caustics_.rays_traced(),
        .samples = film.mean_samples(),
        .is_complete = is_complete};
    if (denoise) result.denoising_seconds = denoising.seconds();
    for (const PathWorker& worker : workers_) result.rays += worker.rays_traced();
    result.layers = guide_layers(film, setup_.layers);
    return result;
  }

  Stopwatch stopwatch_;
  const Setup& setup_;
  const Schedule& schedule_;
  Keeper& keeper_;
  uint32_t pass_length_, judging_step_;
  uint32_t next_, end_;  ///< Every tile that is not finished has the samples before `next_`.
  Share share_;
  Tiles tiles_;
  std::vector<uint32_t> next_of_tile_;
  std::vector<char> is_finished_;
  Film film_;
  Caustics caustics_;
  std::optional<uint32_t> photons_pass_;
  tbb::enumerable_thread_specific<PathWorker> workers_;
  Tally tally_;
  Keeper::Verdict verdict_;
  double seconds_ = infinity;
};

}  // namespace

Rendering render_path(const Setup& setup, const cpu::Accelerator& accelerator,
                      const Progress& progress, const Glimpse& glimpse, Keeper& keeper) {
  return PathRender(setup, accelerator, progress, keeper).run(glimpse);
}

uint32_t adaptive_samples_at(const Setup& setup, const cpu::Accelerator& accelerator, Pixel pixel,
                             const Progress& progress) {
  Keeper nobody;
  return PathRender(setup, accelerator, progress, nobody).samples_at(pixel);
}

Rgb inspect_path(const Setup& setup, const cpu::Accelerator& accelerator, Pixel pixel,
                 uint32_t samples, device::RayLog& log, const Progress& progress) {
  Caustics caustics(setup, accelerator);
  PathWorker worker(setup, accelerator);
  const uint32_t length = pass_length(setup.size());
  const uint32_t start = setup.schedule.first_sample;
  Vec3 sum;
  for (uint32_t first = start; first < start + samples; first += length - first % length) {
    if (progress && !progress(static_cast<double>(first - start) / samples)) break;
    caustics.shoot(first / length);
    worker.render({{&pixel, 1}, first, std::min(first + length - first % length, start + samples)},
                  caustics.map(), &log,
                  [&](const kernel::PixelSample& /*sample*/, const kernel::PathResult& result) {
                    sum += to_vec3(result.color);
                  });
  }
  return to_rgb(sum / samples);
}

}  // namespace lancer::render

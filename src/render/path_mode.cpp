#include "render/path_mode.h"

#include <numeric>
#include <utility>

#include <tbb/parallel_for.h>

#include "base/stopwatch.h"
#include "render/partition.h"
#include "render/path_tracers.h"
#include "render/slice.h"

namespace lancer::render {
namespace {

/// Adds passes to the tiles that are still noisy, until none is or a limit is reached. Samples are
/// numbered from the start of the whole render, of which this may be a part.
class PathRender {
 public:
  PathRender(const Setup& setup, Control& control)
      : setup_(setup),
        schedule_(setup.schedule),
        control_(control),
        pass_length_(pass_length(setup)),
        judging_step_(std::max(schedule_.judging_step, pass_length_)),
        end_(schedule_.first_sample + schedule_.max_samples),
        partition_(control.communicator, certain_passes()),
        tiles_(setup.size()),
        next_of_tile_(tiles_.count(), schedule_.first_sample),
        state_(starting_state(std::exchange(control.resumed, std::nullopt))),
        still_(setup.shutter ? nullptr : std::make_unique<PathTracers>(setup)),
        counter_(control.progress, static_cast<double>(setup.size().area()) *
                                       (end_ - std::min(state_.next_sample, end_ - 1)) /
                                       control.communicator.size()) {
    // What follows comes out of the time allowed, but may not take more than half of it.
    if (schedule_.seconds)
      seconds_ = std::max(*schedule_.seconds - control.reserved_seconds, *schedule_.seconds / 2);
  }

  PathSamples run() && {
    // Under a time limit, the one sample that every pixel must have comes first.
    const bool starts_with_one = schedule_.seconds || control_.on_pass;
    while (has_work()) {
      work_on_round(starts_with_one);
      if (control_.on_pass && !status_.is_interrupted)
        control_.on_pass(state_.film, state_.next_sample - schedule_.first_sample);
      if (status_.is_checkpoint_due && has_work()) control_.write_checkpoint(state_);
    }
    const SamplingStatistics statistics{still_ ? still_->rays_traced() : rays_of_slices_,
                                        invalid_samples_};
    return {std::move(state_), statistics, !status_.is_interrupted};
  }

  /// Renders only the tiles that have a say in when the pixel's own stops. That spreads by one tile
  /// each time noise is judged, but only along a chain of tiles that each turn noisy again just in
  /// time. One that is longer than `max_chain` is too unlikely to be worth the whole image.
  uint32_t samples_at(Pixel pixel) {
    constexpr uint32_t max_chain = 8;
    const int own = tiles_.containing(pixel);
    while (has_work() && state_.is_tile_finished[own] == 0) {
      const uint32_t judgements_left =
          (end_ - 1) / judging_step_ - state_.next_sample / judging_step_;
      for (int tile = 0; tile < tiles_.count(); ++tile) {
        if (tiles_.steps_between(tile, own) >
            static_cast<int>(std::min(max_chain, judgements_left)))
          state_.is_tile_finished[tile] = 1;
      }
      work_on_round(false);
    }
    return state_.film.samples_at(pixel);
  }

 private:
  uint32_t certain_passes() const {
    if (schedule_.noise > 0 || schedule_.seconds) return 1;
    return (end_ - 1) / pass_length_ - schedule_.first_sample / pass_length_ + 1;
  }

  RenderState starting_state(std::optional<RenderState> resumed) {
    const std::vector<char> none_finished(tiles_.count());
    if (!resumed) return {Film(setup_.size()), schedule_.first_sample, none_finished};
    for (int tile = 0; tile < tiles_.count(); ++tile) {
      cpu::PerRay<Pixel> room;
      const std::span<const Pixel> pixels = tiles_.pixels(tile, room);
      next_of_tile_[tile] += resumed->film.samples_at(pixels[0]);
      if (partition_.group() > 0 || !partition_.has_tile(tile)) resumed->film.clear(pixels);
    }
    if (control_.resumes_same_schedule) return std::move(*resumed);
    // Under another rule for stopping, every tile is looked at again.
    return {std::move(resumed->film), std::ranges::min(next_of_tile_), none_finished};
  }

  bool has_work() const {
    return state_.next_sample < end_ && std::ranges::count(state_.is_tile_finished, 0) > 0 &&
           !status_.is_interrupted && !status_.is_late;
  }

  double share_of_time() const { return stopwatch_.seconds() / seconds_; }
  bool is_late() const {
    return state_.next_sample > schedule_.first_sample && share_of_time() >= 1;
  }

  /// With no photons to renew, passes are joined, since the rays of one pixel are quicker to trace
  /// together. Early ones are not, so that a render that is stopped has an even picture.
  uint32_t joined_passes_from(uint32_t start) const {
    constexpr uint32_t max_length = 16;
    if (!still_ || !still_->can_join_passes(start) || partition_.groups() > 1) return pass_length_;
    uint32_t length = pass_length_;
    while (length < max_length && start % (2 * length) == 0 && judging_step_ % (2 * length) == 0 &&
           start >= schedule_.first_sample + 2 * length)
      length *= 2;
    return length;
  }

  /// A round is a pass for each group. A lone group may break it off, and come back to it.
  void work_on_round(bool starts_with_one) {
    const uint32_t start = state_.next_sample - state_.next_sample % pass_length_;
    const uint32_t length = starts_with_one ? pass_length_ : joined_passes_from(start);
    const uint32_t round_end = starts_with_one && state_.next_sample == schedule_.first_sample
                                   ? state_.next_sample + 1
                                   : std::min(start + partition_.groups() * length, end_);
    const uint32_t own_start = start + partition_.group() * length;
    const bool has_tiles_left = !add_samples(std::max(own_start, state_.next_sample),
                                             std::min(own_start + length, round_end));

    status_ = control_.synchronize({has_tiles_left, counter_.is_stopped(), share_of_time() >= 1});
    if (status_.has_tiles_left) {
      status_.is_late &= state_.next_sample > schedule_.first_sample;
      return;
    }
    state_.next_sample = round_end;
    if (schedule_.noise > 0 && state_.next_sample % judging_step_ == 0) finish_clean_tiles();
  }

  /// Returns whether every tile of this rank got them.
  bool add_samples(uint32_t first, uint32_t end) {
    if (first >= end) return true;
    if (still_) return add_samples(*still_, first, end);
    const Slice slice = slice_of_sample(setup_, first);
    PathTracers tracers(slice.setup);
    const bool is_whole = add_samples(tracers, first, end);
    rays_of_slices_ += tracers.rays_traced();
    return is_whole;
  }

  bool add_samples(PathTracers& tracers, uint32_t first, uint32_t end) {
    tracers.prepare(first, end);
    std::atomic<bool> is_whole = true;
    std::atomic<bool> has_begun = false;
    tbb::parallel_for(0, tiles_.count(), [&](int tile) {
      const uint32_t from = std::max(first, next_of_tile_[tile]);
      if (from >= end || state_.is_tile_finished[tile] != 0 || !partition_.has_tile(tile)) return;
      const bool is_called_off = counter_.is_stopped() || is_late() ||
                                 (has_begun.exchange(true) && control_.is_checkpoint_due());
      if (is_called_off && partition_.groups() == 1) {
        is_whole = false;
        return;
      }
      cpu::PerRay<Pixel> room;
      const std::span<const Pixel> pixels = tiles_.pixels(tile, room);
      tracers.render({pixels, from, end}, nullptr,
                     [&](const kernel::PixelSample& sample, const kernel::PathResult& result) {
                       if (!state_.film.add(sample, result)) ++invalid_samples_;
                     });
      next_of_tile_[tile] = end;
      counter_.add(static_cast<int>(pixels.size() * (end - from)), share_of_time());
    });
    return is_whole;
  }

  void finish_clean_tiles() {
    const double done = state_.next_sample - schedule_.first_sample;
    std::vector<double> samples_left(tiles_.count());
    tbb::parallel_for(0, tiles_.count(), [&](int tile) {
      if (state_.is_tile_finished[tile] != 0 || !partition_.has_tile(tile)) return;
      cpu::PerRay<Pixel> room;
      const std::span<const Pixel> pixels = tiles_.pixels(tile, room);
      const double noise = state_.film.noise(pixels, setup_.view_transform.gain);
      const double needed =
          std::min<double>(done * square(noise / schedule_.noise), schedule_.max_samples);
      samples_left[tile] = std::max(0.0, needed - done) * static_cast<double>(pixels.size());
    });
    counter_.expect(std::reduce(samples_left.begin(), samples_left.end(), counter_.done()));
    control_.communicator.all_reduce_sum(samples_left);
    // A tile beside a noisy one may only have missed the same rare, bright paths so far.
    const auto is_noisy = [&](int tile) { return samples_left[tile] > 0; };
    for (int tile = 0; tile < tiles_.count(); ++tile) {
      if (std::ranges::none_of(tiles_.around(tile), is_noisy)) state_.is_tile_finished[tile] = 1;
    }
  }

  Stopwatch stopwatch_;
  const Setup& setup_;
  const Schedule& schedule_;
  const Control& control_;
  uint32_t pass_length_, judging_step_, end_;
  Partition partition_;
  Tiles tiles_;
  std::vector<uint32_t> next_of_tile_;
  RenderState state_;
  std::atomic<uint64_t> invalid_samples_ = 0;
  std::unique_ptr<PathTracers> still_;  ///< Null under a shutter.
  uint64_t rays_of_slices_ = 0;
  ProgressCounter counter_;
  Status status_;
  double seconds_ = infinity;
};

}  // namespace

PathSamples render_path(const Setup& setup, Control control) {
  return PathRender(setup, control).run();
}

uint32_t adaptive_samples_at(const Setup& setup, Pixel pixel, const Progress& progress) {
  Control control{.progress = progress};
  return PathRender(setup, control).samples_at(pixel);
}

Rgb inspect_path(const Setup& setup, Pixel pixel, uint32_t start, uint32_t samples,
                 device::RayLog& log, const Progress& progress) {
  PathTracers tracers(setup);
  const uint32_t length = pass_length(setup);
  Vec3 sum;
  for (uint32_t first = start; first < start + samples; first += length - first % length) {
    if (progress && !progress(static_cast<double>(first - start) / samples)) break;
    const uint32_t end = std::min(first + length - first % length, start + samples);
    tracers.prepare(first, end);
    tracers.render({{&pixel, 1}, first, end}, &log,
                   [&](const kernel::PixelSample& /*sample*/, const kernel::PathResult& result) {
                     sum += to_vec3(result.color);
                   });
  }
  return to_rgb(sum / samples);
}

}  // namespace lancer::render

#include "render/path_mode.h"

#include <bit>
#include <utility>

#include <tbb/parallel_for.h>

#include "base/stopwatch.h"
#include "render/gpu_sampling.h"
#include "render/overtime.h"
#include "render/partition.h"
#include "render/path_tracers.h"
#include "render/slice.h"
#include "render/stopping.h"

namespace lancer::render {
namespace {

/// Adds passes to the pixels that are still noisy, until none is or a limit is reached. Samples are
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
        stopping_(setup, partition_, control.communicator),
        next_of_pixel_(setup.size().area(), schedule_.first_sample),
        state_(starting_state(std::exchange(control.resumed, std::nullopt))),
        gpu_(state_.film, next_of_pixel_),
        counter_(control.progress, static_cast<double>(setup.size().area()) *
                                       (end_ - std::min(state_.next_sample, end_ - 1)) /
                                       control.communicator.size()) {
    // What follows comes out of the time allowed, but may not take more than half of it.
    if (schedule_.seconds)
      seconds_ = std::max(*schedule_.seconds - control.reserved_seconds, *schedule_.seconds / 2);
  }

  PathSamples run() && {
    if (is_in_overtime()) finish_clean_pixels();  // A resumed film may be past the limit already.
    if (has_work() && !setup_.shutter) {
      gpu_.begin_scene(setup_);
      still_ = std::make_unique<PathTracers>(setup_);
    }
    while (has_work()) {
      work_on_round();
      if (control_.on_pass && !status_.is_interrupted)
        control_.on_pass(state_.film, state_.next_sample - schedule_.first_sample);
      if (status_.is_checkpoint_due && has_work()) control_.write_checkpoint(state_);
    }
    const SamplingStatistics statistics{
        gpu_.rays_traced() + (still_ ? still_->rays_traced() : rays_of_slices_),
        gpu_.invalid_samples() + invalid_samples_, gpu_.description()};
    return {std::move(state_), statistics, !status_.is_interrupted};
  }

 private:
  /// GPUs share tiles, since one pass is too little for them.
  uint32_t certain_passes() const {
    if (schedule_.noise > 0 || schedule_.seconds || setup_.gpu) return 1;
    return (end_ - 1) / pass_length_ - schedule_.first_sample / pass_length_ + 1;
  }

  RenderState starting_state(std::optional<RenderState> resumed) {
    const std::vector<char> none_finished(next_of_pixel_.size());
    if (!resumed) return {Film(setup_.size()), schedule_.first_sample, none_finished};
    for (int tile = 0; tile < tiles_.count(); ++tile) {
      cpu::PerRay<Pixel> room;
      const std::span<const Pixel> pixels = tiles_.pixels(tile, room);
      for (const Pixel pixel : pixels) next_of(pixel) += resumed->film.samples_at(pixel);
      if (partition_.group() > 0 || !partition_.has_tile(tile)) resumed->film.clear(pixels);
    }
    if (control_.resumes_same_schedule) return std::move(*resumed);
    // Under another rule for stopping, every pixel is looked at again.
    return {std::move(resumed->film), std::ranges::min(next_of_pixel_), none_finished};
  }

  uint32_t& next_of(Pixel pixel) { return next_of_pixel_[index_of(pixel, setup_.size())]; }

  bool is_in_overtime() const { return is_overtime(schedule_, state_.next_sample); }

  bool has_work() const {
    return (state_.next_sample < end_ || is_in_overtime()) && !status_.is_interrupted &&
           !status_.is_late &&
           std::ranges::find(state_.is_pixel_finished, 0) != state_.is_pixel_finished.end();
  }

  bool is_watched() const { return schedule_.seconds || control_.on_pass; }
  double share_of_time() const { return stopwatch_.seconds() / seconds_; }
  bool is_late() const {
    return state_.next_sample > schedule_.first_sample && share_of_time() >= 1;
  }

  /// With no photons to renew, passes are joined, since the rays of one pixel are quicker to trace
  /// together. Early ones are not, so that a render that is stopped has an even picture.
  uint32_t joined_passes_from(uint32_t start) const {
    // A GPU needs more to be kept busy, unless something is waiting for each round.
    const bool is_long = setup_.gpu && schedule_.noise == 0 && !is_watched();
    const uint32_t max_length = is_long ? 256 : 16;
    const uint32_t head_start = setup_.gpu && !is_watched() ? 16 : 0;
    if (!still_ || !still_->can_join_passes(start) || partition_.groups() > 1) return pass_length_;
    uint32_t length = pass_length_;
    while (length < max_length && start % (2 * length) == 0 &&
           (is_long || judging_step_ % (2 * length) == 0) &&
           start + head_start >= schedule_.first_sample + 2 * length)
      length *= 2;
    return length;
  }

  /// Where the next round ends, and this rank's samples in it.
  struct Round {
    uint32_t first, end, end_of_all;
  };

  /// A round is a pass for each group. In overtime it doubles the samples.
  Round next_round() const {
    const uint32_t next = state_.next_sample;
    if (is_in_overtime()) return {next, std::bit_ceil(next + 1), std::bit_ceil(next + 1)};
    // Under a time limit, the one sample that every pixel must have comes first.
    const uint32_t start = next - next % pass_length_;
    const uint32_t length = is_watched() && !setup_.gpu ? pass_length_ : joined_passes_from(start);
    const uint32_t end_of_all = is_watched() && next == schedule_.first_sample
                                    ? next + 1
                                    : std::min(start + partition_.groups() * length, end_);
    const uint32_t own_start = start + partition_.group() * length;
    return {std::max(own_start, next), std::min(own_start + length, end_of_all), end_of_all};
  }

  /// A lone group may break it off, and come back to it.
  void work_on_round() {
    const Round round = next_round();
    const bool has_tiles_left = !add_samples(round.first, round.end);
    status_ = control_.synchronize({has_tiles_left, counter_.is_stopped(), share_of_time() >= 1});
    if (status_.has_tiles_left) {
      status_.is_late &= state_.next_sample > schedule_.first_sample;
      return;
    }
    state_.next_sample = round.end_of_all;
    if (schedule_.noise > 0 && state_.next_sample % judging_step_ == 0) finish_clean_pixels();
  }

  /// Returns whether every tile of this rank got them.
  bool add_samples(uint32_t first, uint32_t end) {
    if (first >= end) return true;
    if (still_) return add_samples(*still_, first, end);
    const Slice slice = slice_of_sample(setup_, first);
    PathTracers tracers(slice.setup);
    gpu_.begin_scene(slice.setup);
    const bool is_whole = add_samples(tracers, first, end);
    gpu_.end_scene();
    rays_of_slices_ += tracers.rays_traced();
    return is_whole;
  }

  bool add_samples(PathTracers& tracers, uint32_t first, uint32_t end) {
    const auto is_stopped = [&] { return partition_.groups() == 1 && !counter_.add(0); };
    if (!tracers.prepare(first, end, is_stopped)) return false;
    if (gpu_.is_active() && !add_on_gpu(tracers, first, end)) return false;
    std::atomic<bool> is_whole = true;
    std::atomic<bool> has_begun = false;
    tbb::parallel_for(0, tiles_.count(), [&](int tile) {
      cpu::PerRay<Pixel> room;
      const std::span<const Pixel> pixels = pending_pixels(tile, end, room);
      if (pixels.empty()) return;
      const bool is_called_off = counter_.is_stopped() || is_late() ||
                                 (has_begun.exchange(true) && control_.is_checkpoint_due());
      if (is_called_off && partition_.groups() == 1) {
        is_whole = false;
      } else {
        add_samples(tracers, pixels, first, end);
      }
    });
    return is_whole;
  }

  /// Those of this rank that lack samples before `end`.
  std::span<const Pixel> pending_pixels(int tile, uint32_t end, cpu::PerRay<Pixel>& room) {
    if (!partition_.has_tile(tile)) return {};
    const std::span<Pixel> all = std::span(room).first(tiles_.pixels(tile, room).size());
    const auto rest = std::ranges::remove_if(all, [&](Pixel pixel) {
      return state_.is_pixel_finished[index_of(pixel, setup_.size())] != 0 || next_of(pixel) >= end;
    });
    return {all.begin(), rest.begin()};
  }

  /// Returns false if it was called off. What it leaves undone otherwise is for the CPU.
  bool add_on_gpu(PathTracers& tracers, uint32_t first, uint32_t end) {
    std::vector<Pixel> pixels;
    for (int tile = 0; tile < tiles_.count(); ++tile) {
      cpu::PerRay<Pixel> room;
      const std::span<const Pixel> pending = pending_pixels(tile, end, room);
      pixels.insert(pixels.end(), pending.begin(), pending.end());
    }
    return gpu_.add_samples(tracers, pixels, first, end, [&](uint64_t samples) {
      return counter_.add(samples, share_of_time()) && !is_late() &&
             (samples == 0 || !control_.is_checkpoint_due());
    });
  }

  /// After resuming, some of the pixels may have some of the samples.
  void add_samples(PathTracers& tracers, std::span<const Pixel> pixels, uint32_t first,
                   uint32_t end) {
    const auto start_of = [&](Pixel pixel) { return std::max(first, next_of(pixel)); };
    while (!pixels.empty()) {
      const uint32_t from = start_of(pixels[0]);
      const auto is_alike = [&](Pixel pixel) { return start_of(pixel) == from; };
      const std::span<const Pixel> run(pixels.begin(), std::ranges::find_if_not(pixels, is_alike));
      tracers.render({run, from, end}, nullptr,
                     [&](const kernel::PixelSample& sample, const kernel::PathResult& result) {
                       if (!state_.film.at({sample.x, sample.y}).add(result)) ++invalid_samples_;
                     });
      for (const Pixel pixel : run) next_of(pixel) = end;
      counter_.add(run.size() * (end - from), share_of_time());
      pixels = pixels.subspan(run.size());
    }
  }

  void finish_clean_pixels() {
    counter_.expect(counter_.done() + stopping_.finish_clean_pixels(state_));
  }

  Stopwatch stopwatch_;
  const Setup& setup_;
  const Schedule& schedule_;
  const Control& control_;
  uint32_t pass_length_, judging_step_, end_;
  Partition partition_;
  Tiles tiles_;
  StoppingRule stopping_;
  std::vector<uint32_t> next_of_pixel_;
  RenderState state_;
  std::atomic<uint64_t> invalid_samples_ = 0;
  std::unique_ptr<PathTracers> still_;  ///< Null under a shutter.
  uint64_t rays_of_slices_ = 0;
  GpuSampling gpu_;
  ProgressCounter counter_;
  Status status_;
  double seconds_ = infinity;
};

}  // namespace

PathSamples render_path(const Setup& setup, Control control) {
  return PathRender(setup, control).run();
}

}  // namespace lancer::render

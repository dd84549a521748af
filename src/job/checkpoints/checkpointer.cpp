#include "job/checkpoints/checkpointer.h"

#include <utility>

#include <fmt/format.h>

#include "base/error.h"
#include "job/rescue.h"
#include "post/denoise.h"

namespace lancer::job {
namespace {

namespace fs = std::filesystem;
using render::Film;
using render::RenderState;

/// In multiples of the time that writing a checkpoint takes.
constexpr double work_between_checkpoints = 100, work_before_last = 20;
/// Until one has been timed.
constexpr double likely_seconds_a_pixel = 1.5e-7;

}  // namespace

CheckpointHeader first_header(const render::Setup& setup, Fingerprint fingerprint) {
  const render::Schedule& schedule = setup.schedule;
  return {std::move(fingerprint),
          fmt::format("{} samples, noise {} judged every {} at gain {}, {}", schedule.max_samples,
                      schedule.noise, schedule.judging_step,
                      schedule.noise > 0 ? setup.view_transform.gain : 1,
                      schedule.seconds ? "timed" : "untimed"),
          {schedule.first_sample, schedule.first_sample},
          schedule.first_sample,
          setup.size(),
          setup.view_transform,
          setup.mode == scene::Mode::classic,
          post::can_keep_seen(setup)};
}

Checkpointer::Checkpointer(const render::Communicator& communicator, CheckpointSettings settings)
    : communicator_(communicator),
      seconds_to_write_(likely_seconds_a_pixel * static_cast<double>(settings.header.size.area())) {
  settings_ = std::move(settings);
  pace();
}

void Checkpointer::pace() {
  if (!settings_) return;
  interval_ = std::max(settings_->min_seconds,
                       settings_->is_paced ? work_between_checkpoints * seconds_to_write_ : 0);
}

render::Control Checkpointer::control() {
  render::Control control{
      .communicator = communicator_,
      .is_checkpoint_due = [this] { return since_last_.seconds() >= interval_; },
      .write_checkpoint = [this](const RenderState& state) { write(state); }};
  if (!settings_) return control;
  if (std::optional<Checkpoint> resumed = std::exchange(settings_->resumed, std::nullopt)) {
    control.resumed = {std::move(resumed->film), resumed->header.next_sample,
                       std::move(resumed->is_pixel_finished)};
    control.resumes_same_schedule = resumed->header.schedule == settings_->header.schedule;
  }
  return control;
}

bool Checkpointer::wants_last(bool is_complete, bool denoises) const {
  if (!settings_) return false;
  if (!is_complete) return settings_->keeps_interrupted;
  if (settings_->keeps_finished) return true;
  // The denoiser takes longer than a checkpoint, and so much memory that the system may kill it.
  const double min_seconds =
      std::max(settings_->max_seconds_at_risk, denoises ? 0 : work_before_last * seconds_to_write_);
  return communicator_.any(since_last_.seconds() >= min_seconds);
}

void Checkpointer::write_file(const fs::path& path, const RenderState& state,
                              const Film& whole) const {
  if (!settings_ || !communicator_.is_root()) return;
  CheckpointHeader header = settings_->header;
  header.next_sample = state.next_sample;
  header.samples.end = header.samples.first + whole.max_samples();
  write_checkpoint(path, header, whole, state.is_pixel_finished);
}

void Checkpointer::write(const RenderState& state) {
  if (!settings_) return;
  const Stopwatch writing;
  const std::optional<Film> gathered =
      communicator_.size() > 1 ? std::optional(gather(state.film, communicator_)) : std::nullopt;
  try {
    write_file(settings_->path, state, gathered ? *gathered : state.film);
    is_up_to_date_ = true;
  } catch (const std::exception& failure) {
    is_up_to_date_ = false;
    if (settings_->on_failure) settings_->on_failure(failure.what());
  }
  communicator_.sum(0);  // A barrier, so that all ranks count the same time.
  seconds_to_write_ = writing.seconds();
  seconds_spent_ += seconds_to_write_;
  since_last_ = {};
  pace();
}

const Film& Checkpointer::hold_last(RenderState state, bool is_complete, bool denoises) {
  is_up_to_date_ = false;
  if (wants_last(is_complete, denoises)) write(state);
  if (communicator_.size() > 1) state.film = gather(state.film, communicator_);
  return last_.emplace(std::move(state)).film;
}

std::optional<fs::path> Checkpointer::save_now() {
  if (!settings_ || !communicator_.is_root()) return std::nullopt;
  const fs::path& path = settings_->path;
  if (last_ && !is_up_to_date_ && !rescued_) {
    const auto write_last = [this, &last = *last_](const fs::path& to) {
      write_file(to, last, last.film);
    };
    try {
      write_last(path);
      is_up_to_date_ = true;
    } catch (const std::exception&) {
      rescued_ = write_elsewhere(path, write_last);
    }
  }
  if (rescued_) return rescued_;
  std::error_code ignored;
  return fs::exists(path, ignored) ? std::optional(path) : std::nullopt;
}

void Checkpointer::save_and_rethrow(const std::exception& failure) {
  const std::optional<fs::path> saved = save_now();
  if (!saved) std::rethrow_exception(std::current_exception());
  const bool lacks_memory = dynamic_cast<const std::bad_alloc*>(&failure) != nullptr;
  throw Error(fmt::format(
      "{0}. The samples are kept in {1}, and `lancer merge {1} -o IMAGE` makes a picture of them",
      lacks_memory ? "there is not enough memory" : failure.what(), saved->string()));
}

}  // namespace lancer::job

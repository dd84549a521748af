#include "render/long/keeper.h"

#include <utility>

#include <fmt/format.h>

#include "base/error.h"
#include "render/long/rescue.h"

namespace lancer::render {
namespace {

namespace fs = std::filesystem;

/// In multiples of the time that writing a checkpoint takes.
constexpr double work_between_checkpoints = 100, work_before_last = 20;
/// Until one has been timed.
constexpr double likely_seconds_a_pixel = 1.5e-7;

const Team& alone() {
  static const Team team;
  return team;
}

}  // namespace

CheckpointHeader first_header(const Setup& setup, Fingerprint fingerprint) {
  const Schedule& schedule = setup.schedule;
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
          setup.keeps_seen()};
}

Keeper::Keeper() : team_(alone()) {}

Keeper::Keeper(const Team& team, Keeping keeping)
    : team_(team),
      seconds_to_write_(likely_seconds_a_pixel * static_cast<double>(keeping.header.size.area())) {
  keeping_ = std::move(keeping);
  pace();
}

void Keeper::pace() {
  if (!keeping_) return;
  interval_ = std::max(keeping_->min_seconds,
                       keeping_->is_paced ? work_between_checkpoints * seconds_to_write_ : 0);
}

std::optional<Checkpoint> Keeper::take_resumed() {
  return keeping_ ? std::exchange(keeping_->resumed, std::nullopt) : std::nullopt;
}

bool Keeper::has_same_schedule(const Checkpoint& resumed) const {
  return keeping_ && resumed.header.schedule == keeping_->header.schedule;
}

Keeper::Verdict Keeper::confer(Verdict own) const {
  const auto vote = [](bool is_so) { return is_so ? 1.0 : 0.0; };
  std::array votes{vote(own.has_tiles_left), vote(own.is_interrupted), vote(own.is_late),
                   vote(is_due())};
  team_.sum_for_all(votes);
  return {votes[0] > 0, votes[1] > 0, votes[2] > 0, votes[3] > 0};
}

bool Keeper::wants_last(bool is_complete, bool denoises) const {
  if (!keeping_) return false;
  if (!is_complete) return keeping_->keeps_interrupted;
  if (keeping_->keeps_finished) return true;
  // The denoiser takes longer than a checkpoint, and so much memory that the system may kill it.
  const double least =
      std::max(keeping_->max_seconds_at_risk, denoises ? 0 : work_before_last * seconds_to_write_);
  std::array votes{since_last_.seconds() >= least ? 1.0 : 0.0};
  team_.sum_for_all(votes);
  return votes[0] > 0;
}

void Keeper::write(const fs::path& path, const Film& whole, uint32_t next_sample,
                   std::span<const char> is_tile_finished) const {
  if (!keeping_ || !team_.is_leader()) return;
  CheckpointHeader header = keeping_->header;
  header.next_sample = next_sample;
  header.samples.end = header.samples.first + whole.max_samples();
  write_checkpoint(path, header, whole, is_tile_finished);
}

void Keeper::keep(const Film& film, uint32_t next_sample, std::span<const char> is_tile_finished) {
  if (!keeping_) return;
  const Stopwatch writing;
  const std::optional<Film> of_team =
      team_.size() > 1 ? std::optional(gathered(film)) : std::nullopt;
  try {
    write(keeping_->path, of_team ? *of_team : film, next_sample, is_tile_finished);
    is_kept_ = true;
  } catch (const std::exception& failure) {
    is_kept_ = false;
    if (keeping_->on_failure) keeping_->on_failure(failure.what());
  }
  confer({});  // The others wait for the leader, so that all count the same time.
  seconds_to_write_ = writing.seconds();
  seconds_spent_ += seconds_to_write_;
  since_last_ = {};
  pace();
}

const Film& Keeper::keep_last(Film film, uint32_t next_sample, std::vector<char> is_tile_finished,
                              bool is_complete, bool denoises) {
  is_kept_ = false;
  if (wants_last(is_complete, denoises)) keep(film, next_sample, is_tile_finished);
  if (team_.size() > 1) film = gathered(film);
  return last_.emplace(Work{std::move(film), next_sample, std::move(is_tile_finished)}).film;
}

std::optional<fs::path> Keeper::save_now() {
  if (!keeping_ || !team_.is_leader()) return std::nullopt;
  const fs::path& path = keeping_->path;
  if (last_ && !is_kept_ && !rescued_) {
    const auto write_last = [this, &last = *last_](const fs::path& to) {
      write(to, last.film, last.next_sample, last.is_tile_finished);
    };
    try {
      write_last(path);
      is_kept_ = true;
    } catch (const std::exception&) {
      rescued_ = write_elsewhere(path, write_last);
    }
  }
  if (rescued_) return rescued_;
  std::error_code ignored;
  return fs::exists(path, ignored) ? std::optional(path) : std::nullopt;
}

void Keeper::save_and_rethrow(const std::exception& failure) {
  const std::optional<fs::path> saved = save_now();
  if (!saved) std::rethrow_exception(std::current_exception());
  const bool lacks_memory = dynamic_cast<const std::bad_alloc*>(&failure) != nullptr;
  throw Error(fmt::format(
      "{0}. The samples are kept in {1}, and `lancer merge {1} -o IMAGE` makes a picture of them",
      lacks_memory ? "there is not enough memory" : failure.what(), saved->string()));
}

Film Keeper::gathered(const Film& share) const {
  constexpr int band_rows = 32;
  const auto [width, height] = share.size();
  Film whole(team_.is_leader() ? share.size() : ImageSize{});
  const size_t stride = Film::values_a_pixel * width;
  std::vector<double> band(band_rows * stride);
  for (int top = 0; top < height; top += band_rows) {
    const int rows = std::min(band_rows, height - top);
    for (int y = 0; y < rows; ++y) share.copy_row(top + y, std::span(band).subspan(y * stride));
    team_.sum_for_leader(std::span(band).first(rows * stride));
    for (int y = 0; team_.is_leader() && y < rows; ++y)
      whole.add_row(top + y, std::span(band).subspan(y * stride));
  }
  return whole;
}

}  // namespace lancer::render

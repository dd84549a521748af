#include "render/long/keeper.h"

#include <utility>

#include <fmt/format.h>

#include "base/error.h"

namespace lancer::render {
namespace {

constexpr double work_between_checkpoints = 100;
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
          fmt::format("{} samples, noise {} judged every {} at gain {}, {}", schedule.most_samples,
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

Keeper::Keeper(const Team& team, Keeping keeping) : team_(team), interval_(keeping.least_seconds) {
  if (keeping.is_paced) {
    interval_ = std::max(interval_, work_between_checkpoints * likely_seconds_a_pixel *
                                        static_cast<double>(keeping.header.size.area()));
  }
  keeping_ = std::move(keeping);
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

void Keeper::keep(const Film& film, uint32_t next_sample, std::span<const char> is_tile_finished) {
  if (!keeping_) return;
  const Stopwatch writing;
  const std::optional<Film> of_team =
      team_.size() > 1 ? std::optional(gathered(film)) : std::nullopt;
  const Film& whole = of_team ? *of_team : film;
  CheckpointHeader& header = keeping_->header;
  try {
    header.next_sample = next_sample;
    header.samples.end = header.samples.first + whole.most_samples();
    if (team_.is_leader()) write_checkpoint(keeping_->path, header, whole, is_tile_finished);
    is_kept_ = true;
  } catch (const Error& failure) {
    is_kept_ = false;
    keeping_->on_failure(failure.what());
  }
  confer({});  // The others wait for the leader, so that all count the same time.
  if (keeping_->is_paced)
    interval_ = std::max(keeping_->least_seconds, work_between_checkpoints * writing.seconds());
  seconds_spent_ += writing.seconds();
  since_last_ = {};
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

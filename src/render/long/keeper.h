#pragma once

#include <optional>

#include "base/stopwatch.h"
#include "render/long/checkpoint.h"
#include "render/long/team.h"
#include "render/setup.h"

namespace lancer::render {

/// What a checkpoint of this render says before any work is done.
CheckpointHeader first_header(const Setup& setup, Fingerprint fingerprint);

struct Keeping {
  std::filesystem::path path;
  CheckpointHeader header;
  std::optional<Checkpoint> resumed;
  bool keeps_finished = false, keeps_interrupted = true;
  double min_seconds = 10;         ///< Between two checkpoints.
  bool is_paced = true;            ///< They are also spaced out to take about 1% of the time.
  double max_seconds_at_risk = 1;  ///< Of sampling that is not kept before denoising.
  std::function<void(const std::string& cause)> on_failure;
};

/// Looks after a render from outside: it writes checkpoints, and keeps a team in step. Work stops
/// between tiles when `is_due`, and the whole team then calls `confer`.
class Keeper {
 public:
  /// One that does nothing.
  Keeper();
  Keeper(const Team& team, Keeping keeping);

  const Team& team() const { return team_; }
  std::filesystem::path path() const { return keeping_ ? keeping_->path : ""; }
  std::optional<Checkpoint> take_resumed();
  bool has_same_schedule(const Checkpoint& resumed) const;

  /// Any thread may ask.
  bool is_due() const { return since_last_.seconds() >= interval_; }

  struct Verdict {
    bool has_tiles_left = false, is_interrupted = false, is_late = false, is_due = false;
  };
  /// Each is true if it is for any member.
  Verdict confer(Verdict own) const;

  /// Whether to `keep` when sampling has ended: also if a crash in the steps that make the picture
  /// would cost much more than that does. The whole team must ask.
  bool wants_last(bool is_complete, bool denoises = false) const;
  /// `film` is this member's share. A failure to write is reported, and the render goes on.
  void keep(const Film& film, uint32_t next_sample, std::span<const char> is_tile_finished);
  /// Takes over the film when sampling has ended, for `save_now`, and keeps it if `wants_last`.
  /// Returns it as `gathered` does.
  const Film& keep_last(Film film, uint32_t next_sample, std::vector<char> is_tile_finished,
                        bool is_complete, bool denoises);
  /// For the leader, when no picture will come of the work. Returns the file that has it, if any.
  std::optional<std::filesystem::path> save_now();
  /// Runs steps of the render. If they fail, calls `save_now`, and the `Error` says what to do.
  template <class Steps>
  auto guard(const Steps& steps) {
    try {
      return steps();
    } catch (const std::exception& failure) {
      save_and_rethrow(failure);
    }
  }

  /// Whether the file holds all the work up to the last `keep`.
  bool is_kept() const { return is_kept_; }
  double seconds_spent() const { return seconds_spent_; }
  double seconds_to_write() const { return seconds_to_write_; }

  /// The whole team's film. Only the leader's is of use.
  Film gathered(const Film& share) const;

 private:
  struct Work {
    Film film;
    uint32_t next_sample = 0;
    std::vector<char> is_tile_finished;
  };

  void write(const std::filesystem::path& path, const Film& whole, uint32_t next_sample,
             std::span<const char> is_tile_finished) const;
  void pace();
  [[noreturn]] void save_and_rethrow(const std::exception& failure);

  const Team& team_;
  std::optional<Keeping> keeping_;
  std::optional<Work> last_;
  std::optional<std::filesystem::path> rescued_;
  Stopwatch since_last_;
  double interval_ = infinity;
  double seconds_spent_ = 0, seconds_to_write_ = 0;
  bool is_kept_ = false;
};

}  // namespace lancer::render

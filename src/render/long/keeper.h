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
  bool keeps_finished = false;
  double least_seconds = 10;  ///< Between two checkpoints.
  bool is_paced = true;       ///< They are also spaced out to take about 1% of the time.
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
  std::optional<Checkpoint> take_resumed();
  bool has_same_schedule(const Checkpoint& resumed) const;

  /// Any thread may ask.
  bool is_due() const { return since_last_.seconds() >= interval_; }

  struct Verdict {
    bool has_tiles_left = false, is_interrupted = false, is_late = false, is_due = false;
  };
  /// Each is true if it is for any member.
  Verdict confer(Verdict own) const;

  bool wants_last(bool is_complete) const {
    return keeping_ && (keeping_->keeps_finished || !is_complete);
  }
  /// `film` is this member's share. A failure to write is reported, and the render goes on.
  void keep(const Film& film, uint32_t next_sample, std::span<const char> is_tile_finished);
  /// Whether the file holds all the work up to the last `keep`.
  bool is_kept() const { return is_kept_; }
  double seconds_spent() const { return seconds_spent_; }

  /// The whole team's film. Only the leader's is of use.
  Film gathered(const Film& share) const;

 private:
  const Team& team_;
  std::optional<Keeping> keeping_;
  Stopwatch since_last_;
  double interval_ = infinity;
  double seconds_spent_ = 0;
  bool is_kept_ = false;
};

}  // namespace lancer::render

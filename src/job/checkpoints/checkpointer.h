#pragma once

#include <optional>

#include "base/stopwatch.h"
#include "job/checkpoints/checkpoint.h"

namespace lancer::job {

/// What a checkpoint of this render says before any work is done.
CheckpointHeader first_header(const render::Setup& setup, Fingerprint fingerprint);

struct CheckpointSettings {
  std::filesystem::path path;
  CheckpointHeader header;
  std::optional<Checkpoint> resumed;
  bool keeps_finished = false, keeps_interrupted = true;
  double min_seconds = 10;         ///< Between two checkpoints.
  bool is_paced = true;            ///< They are also spaced out to take about 1% of the time.
  double max_seconds_at_risk = 1;  ///< Of sampling that is not kept before denoising.
  std::function<void(const std::string& cause)> on_failure;
};

/// Decides when a render's work is written to its checkpoint, and writes it.
class Checkpointer {
 public:
  /// One that writes nothing.
  Checkpointer() : communicator_(render::single_process()) {}
  Checkpointer(const render::Communicator& communicator, CheckpointSettings settings);

  const render::Communicator& communicator() const { return communicator_; }
  std::filesystem::path path() const { return settings_ ? settings_->path : ""; }

  /// Has a scheduler call on this, and hands it the work that is resumed.
  render::Control control();

  /// Whether to `write` when sampling has ended: also if a crash in the steps that make the picture
  /// would cost much more than that does. All ranks must ask.
  bool wants_last(bool is_complete, bool denoises = false) const;
  /// All ranks must call it. A failure to write is reported, and the render goes on.
  void write(const render::RenderState& state);
  /// Takes over the work when sampling has ended, for `save_now`, and writes it if `wants_last`.
  /// Returns the film as `render::gather` does.
  const render::Film& hold_last(render::RenderState state, bool is_complete, bool denoises);
  /// For the root, when no picture will come of the work. Returns the file that has it, if any.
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

  /// Whether the file holds all the work up to the last `write`.
  bool is_up_to_date() const { return is_up_to_date_; }
  double seconds_spent() const { return seconds_spent_; }
  double seconds_to_write() const { return seconds_to_write_; }

 private:
  /// `whole` is the film of all ranks.
  void write_file(const std::filesystem::path& path, const render::RenderState& state,
                  const render::Film& whole) const;
  void pace();
  [[noreturn]] void save_and_rethrow(const std::exception& failure);

  const render::Communicator& communicator_;
  std::optional<CheckpointSettings> settings_;
  std::optional<render::RenderState> last_;
  std::optional<std::filesystem::path> rescued_;
  Stopwatch since_last_;
  double interval_ = infinity;
  double seconds_spent_ = 0, seconds_to_write_ = 0;
  bool is_up_to_date_ = false;
};

}  // namespace lancer::job

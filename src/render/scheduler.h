#pragma once

#include <optional>
#include <string>

#include "render/communicator.h"
#include "render/film.h"
#include "render/progress.h"

// What the schedulers of both modes are given, and give back. They share their work among the
// threads of the caller's TBB arena, whose number changes no bit of the result.

namespace lancer::render {

/// How far a render has got. Of several ranks, each has its own part of the film.
struct RenderState {
  Film film;
  uint32_t next_sample = 0;  ///< Every pixel that is not finished has all before it.
  std::vector<char> is_pixel_finished;
};

/// Is shown a path render's film after each pass, with the most samples that a pixel has had.
using PassCallback = std::function<void(const Film& film, uint32_t samples)>;

/// Why work on the tiles has stopped.
struct Status {
  bool has_tiles_left = false, is_interrupted = false, is_late = false, is_checkpoint_due = false;
};

/// How a caller follows and steers a render.
struct Control {
  const Communicator& communicator = single_process();
  Progress progress;
  PassCallback on_pass;

  /// Any thread may ask. Once it is due, work stops between tiles and all ranks write it.
  std::function<bool()> is_checkpoint_due = [] { return false; };
  std::function<void(const RenderState&)> write_checkpoint;
  std::optional<RenderState> resumed;
  bool resumes_same_schedule = false;

  double reserved_seconds = 0;  ///< Of a time limit, for what follows the sampling.

  /// All ranks must call it. Each flag of the result is set if it is for any of them.
  Status synchronize(Status own) const;
};

/// Of one rank.
struct SamplingStatistics {
  uint64_t rays = 0;
  uint64_t invalid_samples = 0;  ///< Those that were not finite.
  std::string gpu;               ///< Empty if none traced any.
};

/// The film of all ranks. Only the root's is of use.
Film gather(const Film& part, const Communicator& communicator);

}  // namespace lancer::render

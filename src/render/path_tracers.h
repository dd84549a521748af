#pragma once

#include <tbb/enumerable_thread_specific.h>

#include "render/caustics/caustics.h"
#include "render/path_worker.h"

namespace lancer::render {

/// All that traces the paths of one scene: its photons, and a worker for each thread.
class PathTracers {
 public:
  explicit PathTracers(const Setup& setup)
      : pass_length_(pass_length(setup)),
        caustics_(setup, setup.accelerator()),
        workers_(std::cref(setup), std::cref(setup.accelerator())) {}

  /// Whether `prepare` may be given the samples of several passes, from this one on.
  bool can_join_passes(uint32_t /*first*/) const { return caustics_.is_idle(); }

  /// Comes before the samples from `first` to `end` are rendered.
  void prepare(uint32_t first, uint32_t /*end*/) {
    if (std::exchange(photons_pass_, first / pass_length_) != first / pass_length_)
      caustics_.shoot(first / pass_length_);
  }

  /// Calls `add(sample, result)` for each sample, in order. Any thread may call it.
  template <class Add>
  void render(SampleCursor cursor, device::RayLog* log, Add add) {
    workers_.local().render(cursor, caustics_.map(), log, add);
  }

  uint64_t rays_traced() const {
    uint64_t rays = caustics_.rays_traced();
    for (const PathWorker& worker : workers_) rays += worker.rays_traced();
    return rays;
  }

 private:
  uint32_t pass_length_;
  Caustics caustics_;
  std::optional<uint32_t> photons_pass_;
  tbb::enumerable_thread_specific<PathWorker> workers_;
};

}  // namespace lancer::render

#pragma once

#include <tbb/enumerable_thread_specific.h>

#include "render/caustics/caustics.h"
#include "render/learning/learner.h"
#include "render/learning/sample_order.h"
#include "render/path_worker.h"

namespace lancer::render {

/// All that traces the paths of one scene: its photons, its guide, and a worker for each thread.
///
/// The picture's first samples train the guide, in rounds. Which they are depends only on its size,
/// and a render that starts later traces them again. So no sample depends on the schedule.
class PathTracers {
 public:
  explicit PathTracers(const Setup& setup);

  /// Whether `prepare` may be given the samples of several passes, from this one on.
  bool can_join_passes(uint32_t /*first*/) const { return caustics_.is_idle(); }

  /// Comes before the samples from `first` to `end` are rendered. `first` may never go back.
  /// Returns false if it was stopped, and they cannot be.
  bool prepare(uint32_t first, uint32_t end, const std::function<bool()>& is_stopped = {});

  /// Calls `add(sample, result)` for each sample, in order for each pixel. Any thread may call it.
  template <class Add>
  void render(SampleCursor cursor, device::RayLog* log, Add add) {
    cpu::PerPath<kernel::PixelSample> samples;
    while (int count = cursor.fill(samples)) {
      if (has_trained_samples_) {
        const auto* end = std::remove_if(samples.begin(), samples.begin() + count,
                                         [&](const kernel::PixelSample& sample) {
                                           const kernel::PathResult* result = trained(sample, log);
                                           if (result != nullptr) add(sample, *result);
                                           return result != nullptr;
                                         });
        count = static_cast<int>(end - samples.begin());
      }
      if (count == 0) continue;
      const auto results = trace(std::span(samples).first(count), log);
      for (int i = 0; i < count; ++i) add(samples[i], results[i]);
    }
  }

  /// Null if it is no training sample. With a log it is traced again.
  const kernel::PathResult* trained(const kernel::PixelSample& sample,
                                    device::RayLog* log = nullptr);
  /// Whether all samples before this one are for training.
  bool are_all_trained(uint32_t end) const { return order_.start_of(end) <= trained_; }

  /// What the other samples are traced with.
  cpu::PathAids aids(device::RayLog* log = nullptr) const {
    return {caustics_.map(), learner_.guide(rounds_.size()), log};
  }
  /// At most a wave of them. The results last until this thread's next call.
  std::span<const kernel::PathResult> trace(std::span<const kernel::PixelSample> samples,
                                            device::RayLog* log = nullptr) {
    return workers_.local().trace(samples, aids(log));
  }

  uint64_t rays_traced() const;

 private:
  /// Training paths that share a guide. They are the places from `first` to `end` of the order.
  struct Round {
    uint64_t first = 0, end = 0;
    std::vector<kernel::PathResult> results;  ///< Only while the picture may still need them.
  };

  void shoot_photons(uint32_t sample);
  void train(uint32_t first_wanted);

  const Schedule& schedule_;
  uint32_t pass_length_;
  Caustics caustics_;
  std::optional<uint32_t> photons_pass_;
  tbb::enumerable_thread_specific<PathWorker> workers_;

  Learner learner_;
  SampleOrder order_;
  std::vector<Round> rounds_;
  uint64_t trained_ = 0;  ///< The place that training has reached.
  bool has_trained_samples_ = false;
  std::vector<std::vector<Observation>> observations_;  ///< Of the last round.
};

}  // namespace lancer::render

#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>

namespace lancer::render {

/// Is told the share that is done, by one thread at a time, and returns whether to go on.
using Progress = std::function<bool(double fraction_done)>;

/// Gathers the threads' counts of samples for a `Progress`.
class ProgressCounter {
 public:
  ProgressCounter(const Progress& progress, double expected)
      : progress_(progress), expected_(expected) {}

  /// Call while no thread is adding.
  void expect(double samples) { expected_ = samples; }

  /// Returns whether to go on. Under a time limit, `share_of_time` is how much of it has gone.
  bool add(uint64_t samples, double share_of_time = 0) {
    done_ += samples;
    if (const std::unique_lock lock(mutex_, std::try_to_lock); lock && progress_) {
      shown_ = std::min(1.0, std::max({shown_, done() / expected_, share_of_time}));
      if (!progress_(shown_)) stopped_ = true;
    }
    return !stopped_;
  }

  double done() const { return static_cast<double>(done_); }
  bool is_stopped() const { return stopped_; }

 private:
  const Progress& progress_;
  double expected_;
  double shown_ = 0;
  std::atomic<uint64_t> done_ = 0;
  std::atomic<bool> stopped_ = false;
  std::mutex mutex_;
};

}  // namespace lancer::render

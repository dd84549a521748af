#pragma once

#include <string>

#include "base/stopwatch.h"

namespace lancer {

/// "[#####-----]  50%  1:05 left"
std::string progress_line(double fraction_done, double seconds_elapsed);

/// A line on standard error that is redrawn as work goes on, and wiped at the end.
class ProgressBar {
 public:
  /// Draws nothing unless `wanted` and standard error is a terminal.
  explicit ProgressBar(bool wanted);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void update(double fraction_done);

 private:
  bool shown_;
  Stopwatch stopwatch_;
  double last_drawn_ = 0;
};

}  // namespace lancer

#pragma once

#include <QStatusBar>
#include <deque>

#include "base/stopwatch.h"
#include "view/panes.h"

class QLabel;

namespace lancer::viewer {

/// A hint, the progress of a render to a file, and the picture's size, samples and frame rate.
class StatusBar : public QStatusBar {
 public:
  StatusBar(Models& models, Panes& panes);

 private:
  void add_progress(FinalRender& render);
  void note_frame(const live::Picture& picture);

  QLabel* figures_;
  Stopwatch clock_;
  std::deque<double> frame_times_;  ///< Of the latest run of moving pictures.
  uint64_t last_request_ = 0;
  double frame_rate_ = 0;
};

}  // namespace lancer::viewer

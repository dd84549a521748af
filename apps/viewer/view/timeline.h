#pragma once

#include <QTimer>
#include <QWidget>

#include "base/stopwatch.h"
#include "model/workspace.h"

class QLabel;
class QSlider;

namespace lancer::viewer {

/// Plays and scrubs the key frames or the turntable, and is hidden if there is neither. Its actions
/// are for a menu.
class Timeline : public QWidget {
 public:
  explicit Timeline(Workspace& workspace);

 private:
  void show_state();
  void play(bool is_on);
  void advance();
  void turn(bool is_on);

  Workspace& workspace_;
  QAction *play_, *turntable_;
  QSlider* slider_;
  QLabel* number_;
  double last_key_ = 0;
  QTimer ticks_;
  Stopwatch since_start_;
  int start_frame_ = 0;
};

}  // namespace lancer::viewer

#pragma once

#include <QWidget>

#include "model/inspection.h"

namespace lancer::viewer {

/// For the current ray's hit on a boolean: where along the ray it is inside each operand, and
/// inside the result. It has no height for any other hit.
class StripChart : public QWidget {
 public:
  explicit StripChart(Inspection& inspection);

  const std::vector<inspect::Strip>& strips() const { return strips_; }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void show_current_ray();
  int row_height() const { return fontMetrics().height() + (strips_.size() > 12 ? -2 : 4); }

  Inspection& inspection_;
  std::vector<inspect::Strip> strips_;
  double hit_distance_ = 0;
  inspect::Interval shown_;
};

}  // namespace lancer::viewer

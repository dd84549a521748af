#pragma once

#include <QWidget>

#include "model/inspection.h"

namespace lancer::viewer {

/// A bar for each of the pixel's samples, as tall as it is bright. A click chooses one.
class SampleChart : public QWidget {
 public:
  explicit SampleChart(Inspection& inspection);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override { mousePressEvent(event); }

 private:
  Inspection& inspection_;
};

}  // namespace lancer::viewer

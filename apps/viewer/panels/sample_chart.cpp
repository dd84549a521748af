#include "panels/sample_chart.h"

#include <QMouseEvent>
#include <QPainter>

#include "theme.h"

namespace lancer::viewer {

SampleChart::SampleChart(Inspection& inspection) : inspection_(inspection) {
  setObjectName("samples");
  setFixedHeight(40);
  setToolTip("Each bar is a sample, as tall as it is bright");
  connect(&inspection, &Inspection::changed, this, [this] { update(); });
}

void SampleChart::paintEvent(QPaintEvent* /*event*/) {
  const inspect::Report* report = inspection_.report();
  if (report == nullptr) return;
  QPainter painter(this);
  painter.fillRect(rect(), colors::canvas);
  const auto brightness = [&](size_t sample) {
    return average(report->rays[report->samples[sample]].total);
  };
  const double most = std::max(brightness(report->brightest_sample()), 1e-20F);
  const double pitch = 1.0 * width() / static_cast<double>(report->samples.size());
  const auto paint_bar = [&](size_t sample, QColor color) {
    // The root keeps ordinary samples in sight beside a firefly.
    const double tall = 2 + (height() - 5) * std::sqrt(std::max(0.0F, brightness(sample)) / most);
    painter.fillRect(QRectF(pitch * static_cast<double>(sample), height() - tall,
                            pitch > 4 ? pitch - 1 : std::max(1.0, pitch), tall),
                     color);
  };
  for (size_t sample = 0; sample < report->samples.size(); ++sample)
    paint_bar(sample, {0x66, 0x71, 0x83});
  paint_bar(inspection_.sample(), colors::of(kernel::RayKind::camera));
}

void SampleChart::mousePressEvent(QMouseEvent* event) {
  if (const inspect::Report* report = inspection_.report()) {
    inspection_.choose_sample(static_cast<int64_t>(event->position().x() / width() *
                                                   static_cast<double>(report->samples.size())));
  }
}

}  // namespace lancer::viewer

#include "panels/strip_chart.h"

#include <QPainter>

#include "inspect/words.h"
#include "theme.h"

namespace lancer::viewer {

StripChart::StripChart(Inspection& inspection) : inspection_(inspection) {
  connect(&inspection, &Inspection::changed, this, &StripChart::show_current_ray);
  show_current_ray();
}

void StripChart::show_current_ray() {
  strips_.clear();
  if (const inspect::Report* report = inspection_.report()) {
    if (const std::optional<inspect::HitRecord>& hit =
            report->rays[inspection_.current_ray()].hit) {
      strips_ = hit->strips;
      hit_distance_ = hit->distance;
    }
  }
  // The result goes last, as under a sum.
  if (!strips_.empty()) std::ranges::rotate(strips_, strips_.begin() + 1);
  shown_ = {hit_distance_, hit_distance_};
  for (const inspect::Strip& strip : strips_) {
    for (const auto [enter, exit] : strip.inside) {
      shown_.enter = std::min(shown_.enter, enter);
      shown_.exit = std::max(shown_.exit, exit < infinity ? exit : enter);
    }
  }
  const double margin =
      0.06 * (shown_.exit > shown_.enter ? shown_.exit - shown_.enter : shown_.exit);
  shown_ = {shown_.enter - margin, shown_.exit + margin};
  setFixedHeight(strips_.empty() ? 0 : (static_cast<int>(strips_.size()) + 2) * row_height() + 16);
  update();
}

void StripChart::paintEvent(QPaintEvent* /*event*/) {
  constexpr int margin = 10;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const int step = row_height();
  const double left = 0.46 * width();
  const double right = width() - margin;
  const auto x_of = [&](double t) {
    return std::lerp(left, right,
                     std::clamp((t - shown_.enter) / (shown_.exit - shown_.enter), 0.0, 1.0));
  };
  QRectF row(margin, 6, right - margin, step);
  painter.setPen(colors::quiet_text);
  painter.drawText(row, Qt::AlignVCenter, "Where the ray is inside");
  for (const inspect::Strip& strip : strips_) {
    row.translate(0, step);
    const bool is_result = strip.level == 0;
    const double indent = std::min(10.0 * std::max(0, strip.level - 1), left / 3);
    painter.setPen(is_result ? colors::text : colors::quiet_text);
    painter.drawText(
        row.adjusted(indent, 0, 0, 0), Qt::AlignVCenter,
        fontMetrics().elidedText((is_result ? "= " : "") + to_qt(headline(strip)), Qt::ElideMiddle,
                                 static_cast<int>(left - indent) - 2 * margin));
    const QRectF track(left, row.top() + 3, right - left, step - 6);
    painter.fillRect(track, colors::canvas);
    const QColor of_operand = strip.is_cutter ? QColor(0xe0, 0x6c, 0x5f) : QColor(0x8b, 0x98, 0xad);
    for (const auto [enter, exit] : strip.inside) {
      painter.fillRect(
          QRectF(x_of(enter), track.top(), std::max(1.0, x_of(exit) - x_of(enter)), track.height()),
          is_result ? colors::accent : of_operand);
    }
  }
  row.translate(0, step);
  const double x = x_of(hit_distance_);
  painter.setPen(QPen(colors::of(kernel::RayKind::camera), 1.5));
  painter.drawLine(QLineF(x, 6 + step, x, row.top() + 2));
  const QString label = QString("hit at %1").arg(hit_distance_, 0, 'g', 5);
  const double room = fontMetrics().horizontalAdvance(label) + 2;
  painter.drawText(QRectF(std::min(x - room / 2, right - room), row.top() + 2, room, step),
                   Qt::AlignCenter, label);
}

}  // namespace lancer::viewer

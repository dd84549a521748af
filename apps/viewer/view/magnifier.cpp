#include "view/magnifier.h"

#include "theme.h"

namespace lancer::viewer {

void paint_magnifier(QPainter& painter, const QRect& area, QPointF pointer, const Image& linear,
                     const QImage& screen, bool is_denoised) {
  constexpr int reach = 7;
  constexpr int cell = 14;
  constexpr int side = (2 * reach + 1) * cell;
  constexpr int gap = 22;
  const QPoint pixel(static_cast<int>(pointer.x() * screen.width() / area.width()),
                     static_cast<int>(pointer.y() * screen.height() / area.height()));
  if (!screen.valid(pixel)) return;
  const Rgb value = linear.at(pixel.x(), pixel.y()).rgb;
  const QColor shown = screen.pixelColor(pixel);
  const QString text =
      QString::asprintf("Pixel %d, %d%s\nLinear  %.3f  %.3f  %.3f\nScreen  %d  %d  %d", pixel.x(),
                        pixel.y(), is_denoised ? " (denoised)" : "", value.r, value.g, value.b,
                        shown.red(), shown.green(), shown.blue());

  QRect box(pointer.toPoint() + QPoint(gap, gap),
            QSize(side, side + 3 * painter.fontMetrics().lineSpacing() + 14));
  if (box.right() > area.right()) box.moveRight(box.left() - 2 * gap);
  if (box.bottom() > area.bottom()) box.moveBottom(box.top() - 2 * gap);
  box.moveTopLeft({std::max(0, box.left()), std::max(0, box.top())});
  painter.save();
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform, false);
  painter.translate(box.topLeft());
  painter.fillRect(QRect({}, box.size()).adjusted(-1, -1, 1, 1), colors::line);
  painter.fillRect(QRect({}, box.size()), colors::canvas);
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      if (!screen.valid(pixel + QPoint(x, y))) continue;
      painter.fillRect((x + reach) * cell, (y + reach) * cell, cell - 1, cell - 1,
                       screen.pixelColor(pixel + QPoint(x, y)));
    }
  }
  painter.setBrush(Qt::NoBrush);
  painter.setPen(QPen(shown.lightnessF() > 0.6F ? Qt::black : Qt::white, 2));
  painter.drawRect(reach * cell, reach * cell, cell - 1, cell - 1);
  painter.setPen(colors::text);
  painter.drawText(QRect(8, side, side - 8, box.height() - side), Qt::AlignVCenter, text);
  painter.restore();
}

}  // namespace lancer::viewer

#include "theme.h"

#include <QApplication>
#include <QLabel>
#include <QPainter>

namespace lancer::viewer {

void apply_theme() {
  QApplication::setApplicationName("Lancer");
  QApplication::setStyle("Fusion");
  QPalette palette(QColor(0x33, 0x37, 0x3f), colors::panel);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(role, colors::text);
    palette.setColor(QPalette::Disabled, role, QColor(0x68, 0x6e, 0x79));
  }
  palette.setColor(QPalette::Base, QColor(0x1b, 0x1d, 0x22));
  palette.setColor(QPalette::Highlight, QColor(0x2d, 0x5f, 0xa3));
  palette.setColor(QPalette::HighlightedText, Qt::white);
  palette.setColor(QPalette::PlaceholderText, colors::quiet_text);
  QApplication::setPalette(palette);
  qApp->setStyleSheet(QString(R"(
    QToolBar { border: none; border-bottom: 1px solid %1; padding: 4px 6px; spacing: 6px; }
    QToolBar QLabel, QStatusBar QLabel, QLabel[look="quiet"] { color: %2; }
    QToolButton { border: 1px solid transparent; border-radius: 4px; padding: 3px 8px; }
    QToolButton:hover { border-color: %1; }
    QToolButton:checked { background: #2d5fa3; }
    QToolButton[look="fold"] { background: none; font-weight: bold; padding: 2px 0; }
    QFileDialog QToolButton { background: #9aa3b1; padding: 2px; }
    QStatusBar { border-top: 1px solid %1; }
    QStatusBar::item { border: none; }
    QDockWidget::title { background: #2b2f36; padding: 6px 8px; }
    QTreeView { border: none; }
    QTreeView::item { padding: 2px 0; }
    QHeaderView::section { background: #24272d; color: %2; border: none; padding: 3px 6px; }
    QLabel[look="heading"] { font-weight: bold; padding-top: 6px; qproperty-indent: 0; }
  )")
                          .arg(colors::line.name(), colors::quiet_text.name()));
}

QColor faded(QColor color, double alpha) {
  color.setAlphaF(color.alphaF() * static_cast<float>(alpha));
  return color;
}

QColor on_screen(Rgb light, const ViewTransform& view) {
  const Rgb color = min(white, max(black, displayed(view, light)));
  return QColor::fromRgbF(color.r, color.g, color.b);
}

QPixmap swatch(QColor color, int side) {
  QPixmap pixmap(2 * side, 2 * side);
  pixmap.setDevicePixelRatio(2);
  pixmap.fill(Qt::transparent);
  QPainter painter(&pixmap);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(faded(colors::text, 0.35));
  painter.setBrush(color);
  painter.drawRoundedRect(QRectF(1, 1, side - 2, side - 2), 3, 3);
  return pixmap;
}

QLabel* plain_label(const QString& text, const char* style) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setProperty("look", style);
  return label;
}

}  // namespace lancer::viewer

#include "view/panes.h"

namespace lancer::viewer {

Panes::Panes(Models& models)
    : models_(models),
      traced_(new Pane(models, Pane::Kind::traced, this)),
      preview_(new Pane(models, Pane::Kind::preview, this)) {
  setMinimumSize(240, 160);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
  setFocusProxy(traced_);
  place_panes();
}

void Panes::arrange(Layout layout) {
  layout_ = layout;
  place_panes();
  Q_EMIT arranged();
}

void Panes::place_panes() {
  constexpr int gap = 2;
  const QSize each(layout_ == Layout::both ? (width() - gap) / 2 : width(), height());
  traced_->setGeometry({{}, each});
  preview_->setGeometry({{width() - each.width(), 0}, each});
  traced_->setVisible(layout_ != Layout::preview);
  preview_->setVisible(layout_ != Layout::traced);
  for (Pane* pane : {traced_, preview_}) pane->set_captioned(layout_ != Layout::traced);
  const QSize pixels = each * devicePixelRatio();
  models_.workspace.set_canvas({pixels.width(), pixels.height()}, layout_ != Layout::preview);
  models_.preview.set_wanted(layout_ != Layout::traced);
}

Image Panes::snapshot() {
  std::vector<QImage> parts;
  for (Pane* pane : {traced_, preview_}) {
    if (!pane->isHidden()) parts.push_back(pane->snapshot());
  }
  const int part_width = parts[0].width();
  Image image({static_cast<int>(parts.size()) * part_width, parts[0].height()});
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const QColor color = parts[x / part_width].pixelColor(x % part_width, y);
      image.at(x, y) = {{color.redF(), color.greenF(), color.blueF()}, 1};
    }
  }
  return image;
}

}  // namespace lancer::viewer

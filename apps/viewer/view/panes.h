#pragma once

#include "view/pane.h"

namespace lancer::viewer {

/// The traced view, the preview, or both at exactly the same size.
class Panes : public QWidget {
  Q_OBJECT

 public:
  enum class Layout : uint8_t { traced, both, preview };

  explicit Panes(Models& models);

  Layout arrangement() const { return layout_; }
  void arrange(Layout layout);
  Pane& traced() { return *traced_; }
  Pane& preview() { return *preview_; }

  /// What the panes show, side by side, as values from 0 to 1.
  Image snapshot();

  QSize sizeHint() const override { return {900, 640}; }

 Q_SIGNALS:
  void arranged();

 protected:
  void resizeEvent(QResizeEvent* /*event*/) override { place_panes(); }

 private:
  void place_panes();

  Models& models_;
  Pane* traced_;
  Pane* preview_;
  Layout layout_ = Layout::traced;
};

}  // namespace lancer::viewer

#pragma once

#include <QWidget>

#include "model/models.h"
#include "overlay/sketch.h"

namespace lancer::viewer {

/// One of the two pictures of the scene, with the overlays on it.
class Pane : public QWidget {
  Q_OBJECT

 public:
  enum class Kind : uint8_t { traced, preview };

  Pane(Models& models, Kind kind, QWidget* parent);

  const live::Picture& picture() const;
  /// The picture's view, in the units that the pointer moves in. It needs a renderer.
  scene::View view() const;
  /// Of the picture at its full size.
  QPoint pixel_under(QPointF pointer) const;

  void set_captioned(bool is_captioned);
  /// The picture and its overlays, without the caption and the magnifier.
  QImage snapshot();

 Q_SIGNALS:
  /// A new picture has reached the screen.
  void painted();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  /// Returns whether the picture is new.
  bool paint_scene(QPainter& painter);
  Sketch sketch() const;
  QString caption() const;
  QString placeholder() const;

  Models& models_;
  Kind kind_;
  bool is_captioned_ = false;
  std::optional<QPointF> pointer_;
  QImage screen_;
  std::shared_ptr<const Image> screen_source_;
  float screen_gain_ = 1;
};

}  // namespace lancer::viewer

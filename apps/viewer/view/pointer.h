#pragma once

#include <QMouseEvent>

#include "overlay/light_handles.h"
#include "view/pane.h"

namespace lancer::viewer {

/// What the mouse does in a pane.
class Pointer : public QObject {
 public:
  Pointer(Models& models, Pane& pane);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void press(const QMouseEvent& event);
  void move(const QMouseEvent& event);
  void release(const QMouseEvent& event);
  void click(const QMouseEvent& event);
  void turn_wheel(const QWheelEvent& event);
  void center_on(QPointF position);

  void drag_light(size_t index, QPointF position);
  void lead_light(QPointF position);
  std::optional<LightHandle> handle_under(QPointF position) const;
  std::optional<kernel::RayId> hit_under(QPointF position) const;
  double pixels_between(Vec3 point, QPointF position) const;

  Models& models_;
  Workspace& workspace_;
  Pane& pane_;
  QPointF pressed_, last_;
  bool is_pressed_ = false, has_dragged_ = false;
  std::optional<size_t> held_light_;
};

}  // namespace lancer::viewer

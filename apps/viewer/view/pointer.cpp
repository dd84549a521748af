#include "view/pointer.h"

#include "render/probe.h"

namespace lancer::viewer {
namespace {

constexpr double grab_pixels = 13;
constexpr double radians_a_pixel = 0.007;

Vec2 to_pixel(QPointF position) { return {position.x(), position.y()}; }

}  // namespace

Pointer::Pointer(Models& models, Pane& pane)
    : QObject(&pane), models_(models), workspace_(models.workspace), pane_(pane) {}

bool Pointer::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (!event->isSinglePointEvent() || !pane_.picture().image || !workspace_.picture().renderer)
    return false;
  const auto mouse = [&]() -> const QMouseEvent& { return *static_cast<QMouseEvent*>(event); };
  const QEvent::Type type = event->type();
  if (type == QEvent::MouseButtonPress) press(mouse());
  if (type == QEvent::MouseMove) move(mouse());
  if (type == QEvent::MouseButtonRelease) release(mouse());
  if (type == QEvent::MouseButtonDblClick)
    mouse().modifiers() == Qt::NoModifier ? center_on(mouse().position()) : press(mouse());
  if (type == QEvent::Wheel) turn_wheel(*static_cast<QWheelEvent*>(event));
  return false;
}

void Pointer::press(const QMouseEvent& event) {
  pressed_ = last_ = event.position();
  has_dragged_ = false;
  held_light_.reset();
  // This click puts down a light that was following.
  is_pressed_ = !workspace_.light_follows_pointer() || event.button() != Qt::LeftButton;
  if (!is_pressed_) workspace_.set_light_follows_pointer(false);
  if (!is_pressed_ || event.button() != Qt::LeftButton || event.modifiers() != Qt::NoModifier)
    return;
  if (const std::optional<LightHandle> handle = handle_under(pressed_)) {
    held_light_ = handle->index;
    workspace_.select(live::path_to(
        workspace_.posed(), workspace_.stage().light_objects[handle->index].id, handle->position));
  }
}

void Pointer::move(const QMouseEvent& event) {
  const QPointF position = event.position();
  if (event.buttons() == Qt::NoButton || !is_pressed_) {
    if (workspace_.light_follows_pointer()) lead_light(position);
    const bool can_grab = !workspace_.light_follows_pointer() && handle_under(position);
    pane_.setCursor(can_grab ? Qt::OpenHandCursor : Qt::ArrowCursor);
    return;
  }
  has_dragged_ |= (position - pressed_).manhattanLength() > 3;
  if (!has_dragged_) return;
  const Vec2 shift = to_pixel(position - std::exchange(last_, position));
  if (held_light_) {
    drag_light(*held_light_, position);
  } else if (event.buttons() == Qt::LeftButton && event.modifiers() == Qt::NoModifier) {
    workspace_.move_view([&](const scene::View& view) {
      return live::orbited(view, -radians_a_pixel * shift.x, radians_a_pixel * shift.y);
    });
  } else {
    workspace_.move_view([&](const scene::View& view) {
      return live::panned(view, pane_.devicePixelRatio() * shift);
    });
  }
}

void Pointer::release(const QMouseEvent& event) {
  if (is_pressed_ && !has_dragged_ && !held_light_ && event.button() == Qt::LeftButton)
    click(event);
  is_pressed_ = false;
  held_light_.reset();
  workspace_.end_gesture();
}

void Pointer::click(const QMouseEvent& event) {
  const live::Picture& picture = workspace_.picture();
  if (event.modifiers().testFlag(Qt::ShiftModifier)) {
    const QPoint pixel = pane_.pixel_under(event.position());
    if (picture.request->size == pane_.picture().request->size)
      models_.inspection.inspect_picture(pixel.x(), pixel.y());
  } else if (const std::optional<kernel::RayId> ray = hit_under(event.position())) {
    models_.inspection.choose_ray(*ray);
  } else if (picture.request->version.file == workspace_.document()->version().file) {
    workspace_.select(live::pick(picture.renderer->setup(), workspace_.posed(),
                                 live::Projection(pane_.view()).ray(to_pixel(event.position()))));
  }
}

void Pointer::turn_wheel(const QWheelEvent& event) {
  const double factor = std::pow(0.999, event.angleDelta().y());
  workspace_.move_view([&](const scene::View& view) {
    return live::zoomed(view, factor, pane_.devicePixelRatio() * to_pixel(event.position()));
  });
}

void Pointer::center_on(QPointF position) {
  const auto found = render::Probe(workspace_.picture().renderer->setup())
                         .first_hit(live::Projection(pane_.view()).ray(to_pixel(position)));
  if (!found) return;
  workspace_.move_view([&](scene::View view) {
    const double depth = live::Projection(view).depth(found->surface.position);
    view.camera.target_distance = depth;
    view.world_from_camera.origin = found->surface.position + depth * view.world_from_camera.z;
    return view;
  });
}

void Pointer::drag_light(size_t index, QPointF position) {
  const live::Projection projection(pane_.view());
  for (const LightHandle& handle : light_handles(workspace_)) {
    if (handle.index != index) continue;
    move_light(workspace_, handle, projection.ray(to_pixel(position)),
               projection.point(to_pixel(position), projection.depth(handle.position)));
  }
}

/// The light floats between the eye and the subject, and keeps in front of what is nearer.
void Pointer::lead_light(QPointF position) {
  const std::optional<LightHandle> handle = chosen_handle(workspace_);
  if (!handle) return;
  const scene::View view = pane_.view();
  const live::Projection projection(view);
  const Ray ray = projection.ray(to_pixel(position));
  double depth = 0.7 * live::pivot_distance(view);
  if (const auto found = render::Probe(workspace_.picture().renderer->setup()).first_hit(ray))
    depth = std::min(depth, 0.8 * projection.depth(found->surface.position));
  move_light(workspace_, *handle, ray, projection.point(to_pixel(position), depth));
}

double Pointer::pixels_between(Vec3 point, QPointF position) const {
  const live::Projection projection(pane_.view());
  if (projection.depth(point) <= 0) return infinity;
  const Vec2 gap = projection.pixel(point) - to_pixel(position);
  return std::hypot(gap.x, gap.y);
}

std::optional<LightHandle> Pointer::handle_under(QPointF position) const {
  const std::vector<LightHandle> handles = light_handles(workspace_);
  if (!workspace_.overlays().lights || handles.empty()) return std::nullopt;
  const auto gap = [&](const LightHandle& each) { return pixels_between(each.position, position); };
  const LightHandle nearest = std::ranges::min(handles, {}, gap);
  return gap(nearest) < grab_pixels ? std::optional(nearest) : std::nullopt;
}

std::optional<kernel::RayId> Pointer::hit_under(QPointF position) const {
  const std::vector<kernel::RayId> rays = models_.inspection.shown_rays();
  if (rays.empty()) return std::nullopt;
  const auto gap = [&](kernel::RayId id) {
    const std::optional<inspect::HitRecord>& hit = models_.inspection.report()->rays[id].hit;
    return hit ? pixels_between(hit->position, position) : infinity;
  };
  const kernel::RayId nearest = std::ranges::min(rays, {}, gap);
  return gap(nearest) < grab_pixels ? std::optional(nearest) : std::nullopt;
}

}  // namespace lancer::viewer

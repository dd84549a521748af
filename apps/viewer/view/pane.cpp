#include "view/pane.h"

#include <QMouseEvent>
#include <QPainter>

#include "overlay/overlays.h"
#include "theme.h"
#include "view/magnifier.h"
#include "view/pointer.h"

namespace lancer::viewer {
namespace {

void paint_caption(QPainter& painter, const QString& text) {
  const QRect box = painter.fontMetrics().boundingRect(text).adjusted(0, 0, 20, 8);
  const QRect placed({10, 10}, box.size());
  painter.setPen(Qt::NoPen);
  painter.setBrush(faded(colors::canvas, 0.75));
  painter.drawRoundedRect(placed, 5, 5);
  painter.setPen(colors::text);
  painter.drawText(placed, Qt::AlignCenter, text);
}

}  // namespace

Pane::Pane(Models& models, Kind kind, QWidget* parent)
    : QWidget(parent), models_(models), kind_(kind) {
  setObjectName(kind == Kind::traced ? "traced" : "preview");
  setAttribute(Qt::WA_OpaquePaintEvent);
  setFocusPolicy(Qt::ClickFocus);
  setMouseTracking(true);
  installEventFilter(new Pointer(models, *this));
  const auto repaint = [this] { update(); };
  Workspace* workspace = &models.workspace;
  for (const auto signal : {&Workspace::overlays_changed, &Workspace::selection_changed,
                            &Workspace::options_changed, &Workspace::scene_replaced}) {
    connect(workspace, signal, this, repaint);
  }
  connect(&models.inspection, &Inspection::changed, this, repaint);
  connect(&models.file, &SceneFile::loading_changed, this, repaint);
  kind == Kind::traced ? connect(workspace, &Workspace::picture_changed, this, repaint)
                       : connect(&models.preview, &Preview::picture_changed, this, repaint);
}

const live::Picture& Pane::picture() const {
  return kind_ == Kind::traced ? models_.workspace.picture() : models_.preview.picture();
}

scene::View Pane::view() const {
  const render::Setup& setup = picture().renderer->setup();
  scene::View view = live::with_pivot(setup.view, setup.geometry().bounds);
  view.camera.size = {width(), height()};
  return view;
}

QPoint Pane::pixel_under(QPointF pointer) const {
  const ImageSize full = picture().renderer->setup().size();
  return {std::clamp(static_cast<int>(pointer.x() * full.width / width()), 0, full.width - 1),
          std::clamp(static_cast<int>(pointer.y() * full.height / height()), 0, full.height - 1)};
}

void Pane::set_captioned(bool is_captioned) {
  is_captioned_ = is_captioned;
  update();
}

QImage Pane::snapshot() {
  QImage image(size() * devicePixelRatio(), QImage::Format_RGB32);
  image.setDevicePixelRatio(devicePixelRatio());
  QPainter painter(&image);
  painter.setFont(font());
  paint_scene(painter);
  return image;
}

void Pane::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  const bool is_new = paint_scene(painter);
  if (!picture().image) return;
  if (is_captioned_) paint_caption(painter, caption());
  if (models_.workspace.overlays().magnifier && pointer_)
    paint_magnifier(painter, rect(), *pointer_, *picture().image, screen_, picture().is_denoised);
  if (is_new) Q_EMIT painted();
}

bool Pane::paint_scene(QPainter& painter) {
  const live::Picture& shown = picture();
  if (!shown.image) {
    painter.fillRect(rect(), colors::canvas);
    painter.setPen(colors::quiet_text);
    painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, placeholder());
    return false;
  }
  const ViewTransform transform = models_.workspace.view_transform(shown);
  const bool is_new = shown.image != screen_source_ || transform.gain != screen_gain_;
  if (is_new) {
    const QSize size(shown.image->width(), shown.image->height());
    if (screen_.size() != size) screen_ = QImage(size, QImage::Format_RGB32);
    live::to_screen(*shown.image, transform,
                    {reinterpret_cast<uint32_t*>(screen_.bits()), shown.image->pixels().size()});
    screen_source_ = shown.image;
    screen_gain_ = transform.gain;
  }
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  painter.drawImage(rect(), screen_);
  paint(painter, sketch(), view(), *shown.depth);
  return is_new;
}

Sketch Pane::sketch() const {
  const Workspace& workspace = models_.workspace;
  const Overlays& overlays = workspace.overlays();
  Sketch sketch;
  if (overlays.normals) sketch_normals(sketch, *picture().renderer, view());
  if (overlays.camera_rays) sketch_camera_rays(sketch, *picture().renderer);
  if (overlays.cameras) sketch_cameras(sketch, workspace);
  sketch_selection(sketch, workspace);
  if (overlays.lights) sketch_lights(sketch, workspace);
  sketch_inspection(sketch, models_.inspection, view());
  return sketch;
}

QString Pane::caption() const {
  if (kind_ == Kind::traced)
    return picture().renderer->setup().mode == scene::Mode::path ? "Path traced" : "Ray traced";
  constexpr std::array ways{"flat", "Gouraud", "per pixel"};
  return QString("OpenGL, ") + ways[static_cast<size_t>(models_.preview.settings().interpolation)];
}

QString Pane::placeholder() const {
  if (kind_ == Kind::preview && !models_.preview.trouble().isEmpty())
    return models_.preview.trouble();
  if (models_.file.is_loading()) return "Loading…";
  return models_.workspace.document() == nullptr ? "Drop a scene here, or press L to open one" : "";
}

void Pane::leaveEvent(QEvent* /*event*/) {
  pointer_.reset();
  if (models_.workspace.overlays().magnifier) update();
}

void Pane::mouseMoveEvent(QMouseEvent* event) {
  pointer_ = event->position();
  if (models_.workspace.overlays().magnifier) update();
}

}  // namespace lancer::viewer

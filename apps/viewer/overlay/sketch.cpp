#include "overlay/sketch.h"

#include <QPainter>

#include "theme.h"

namespace lancer::viewer {
namespace {

constexpr double hidden_opacity = 0.45;
constexpr QColor halo{0, 0, 0, 110};

QPointF on_screen(Vec2 pixel) { return {pixel.x, pixel.y}; }

/// Hides what the picture's surfaces are in front of, by testing points against its depth map.
class SketchPainter {
 public:
  SketchPainter(QPainter& painter, const scene::View& view, const live::DepthMap& depth)
      : painter_(painter),
        projection_(view),
        size_(view.camera.size),
        depth_(depth),
        nearest_(view.camera.orthographic_height ? 0 : 1e-4 * live::pivot_distance(view)) {}

  void paint(const Sheet& sheet) {
    const Vec3 normal = cross(sheet.across, sheet.down);
    const Affine sheet_from_world = inverse({sheet.across, sheet.down, normal, sheet.corner});
    // Its colour is even, so a coarse mask will do.
    constexpr int coarseness = 2;
    QImage mask(size_.width / coarseness + 1, size_.height / coarseness + 1,
                QImage::Format_ARGB32_Premultiplied);
    const QRgb color = qPremultiply(sheet.color.rgba());
    for (int y = 0; y < mask.height(); ++y) {
      auto* row = reinterpret_cast<QRgb*>(mask.scanLine(y));
      for (int x = 0; x < mask.width(); ++x) {
        const Vec2 pixel = coarseness * Vec2{x + 0.5, y + 0.5};
        const Ray ray = sheet_from_world * projection_.ray(pixel);
        const double t = -ray.origin.z / ray.direction.z;
        const Vec3 p = ray.at(t);
        const bool is_seen = t > 0 && std::min(p.x, p.y) >= 0 && std::max(p.x, p.y) <= 1 &&
                             t < surface_distance(pixel, 0);
        row[x] = is_seen ? color : 0;
      }
    }
    painter_.drawImage(QRect({}, coarseness * mask.size()), mask);
  }

  void paint(const Stroke& stroke) {
    Vec3 from = stroke.from;
    Vec3 to = stroke.to;
    if (!clip(from, to)) return;
    const Vec2 start = projection_.pixel(from);
    const Vec2 span = projection_.pixel(to) - start;
    const int steps = 1 + static_cast<int>(std::hypot(span.x, span.y) / 1.5);
    // Even steps on the screen are even in the inverse of a pixel's width.
    const double from_scale = 1 / projection_.pixel_width(projection_.depth(from));
    const double to_scale = 1 / projection_.pixel_width(projection_.depth(to));
    const auto is_seen_at = [&](int step) {
      const double s = (step + 0.5) / steps;
      return is_seen(from + s * to_scale / std::lerp(from_scale, to_scale, s) * (to - from));
    };
    const auto point = [&](int step) { return on_screen(start + (1.0 * step / steps) * span); };
    QLineF longest;
    for (int first = 0, end = 0; first < steps; first = end) {
      const bool seen = is_seen_at(first);
      end = first + 1;
      while (end < steps && is_seen_at(end) == seen) ++end;
      const QLineF run(point(first), point(end));
      if (seen || stroke.shows_through) paint_run(run, stroke, seen);
      if (seen && run.length() > longest.length()) longest = run;
    }
    if (stroke.has_arrow && longest.length() > 30) paint_arrow(longest, stroke);
  }

  void paint(const Marker& marker) {
    if (projection_.depth(marker.position) <= nearest_) return;
    const QPointF center = on_screen(projection_.pixel(marker.position));
    if (!QRectF(-20, -20, size_.width + 40, size_.height + 40).contains(center)) return;
    const bool seen = is_seen(marker.position);
    if (!seen && !marker.shows_through) return;
    painter_.save();
    painter_.setOpacity(seen ? 1 : hidden_opacity + 0.1);
    painter_.translate(center);
    paint_shape(marker, halo, 3.5);
    paint_shape(marker, marker.color, 1.5);
    if (!marker.label.isEmpty()) paint_label(marker);
    painter_.restore();
  }

 private:
  /// The farthest within `reach` pixels of the map, so that what lies on a surface stays in sight.
  double surface_distance(Vec2 pixel, int reach) const {
    const auto [width, height] = depth_.size;
    const auto x = static_cast<int>(pixel.x * width / size_.width);
    const auto y = static_cast<int>(pixel.y * height / size_.height);
    float farthest = 0;
    for (int j = y - reach; j <= y + reach; ++j) {
      for (int i = x - reach; i <= x + reach; ++i) {
        farthest = std::max(farthest,
                            depth_.at(std::clamp(i, 0, width - 1), std::clamp(j, 0, height - 1)));
      }
    }
    return farthest;
  }

  bool is_seen(Vec3 point) const {
    return projection_.distance(point) < 1.002 * surface_distance(projection_.pixel(point), 1);
  }

  /// To the part that is in the picture. Returns false if there is none.
  bool clip(Vec3& from, Vec3& to) const {
    const kernel::Camera& camera = projection_.camera();
    const auto margins = [&](Vec3 point) {
      const Vec3 local = camera.axes.to_local(point - camera.position);
      const Vec2 half = projection_.pixel_width(-local.z) * (camera.center + Vec2{4, 4});
      const double x = (local.x + local.z * camera.shift.x) / camera.pixel_aspect;
      const double y = local.y + local.z * camera.shift.y;
      return std::array{-local.z - nearest_, half.x - x, half.x + x, half.y - y, half.y + y};
    };
    const std::array before = margins(from);
    const std::array after = margins(to);
    double enter = 0;
    double exit = 1;
    for (size_t i = 0; i < before.size(); ++i) {
      const bool reaches_inside = before[i] >= 0 || after[i] >= 0;
      if (!reaches_inside) return false;
      if (before[i] < 0) enter = std::max(enter, before[i] / (before[i] - after[i]));
      if (after[i] < 0) exit = std::min(exit, before[i] / (before[i] - after[i]));
    }
    std::tie(from, to) = std::pair(from + enter * (to - from), from + exit * (to - from));
    const Vec2 span = projection_.pixel(to) - projection_.pixel(from);
    return enter < exit && std::hypot(span.x, span.y) < 2.0 * (size_.width + size_.height);
  }

  void paint_run(const QLineF& run, const Stroke& stroke, bool seen) {
    const auto draw = [&](QColor color, double width) {
      QPen pen(color, width, Qt::SolidLine, Qt::FlatCap);
      if (stroke.is_dashed || !seen) pen.setDashPattern({(seen ? 7 : 3) / width, 3 / width});
      painter_.setPen(pen);
      painter_.drawLine(run);
    };
    if (!seen) {
      draw(faded(stroke.color, hidden_opacity), std::min(stroke.width, 1.5));
      return;
    }
    if (stroke.width > 1) draw(faded(halo, stroke.color.alphaF()), stroke.width + 1.6);
    draw(stroke.color, stroke.width);
  }

  void paint_arrow(const QLineF& run, const Stroke& stroke) {
    const double size = 4 + 1.6 * stroke.width;
    painter_.save();
    painter_.translate(run.pointAt(0.55));
    painter_.rotate(-run.angle());
    painter_.setPen(halo);
    painter_.setBrush(stroke.color);
    painter_.drawPolygon(QPolygonF{{size, 0}, {-size, 0.65 * size}, {-size, -0.65 * size}});
    painter_.restore();
  }

  /// Over a dot and under a ring, since the two may mark one point.
  void paint_label(const Marker& marker) {
    QRectF box = painter_.fontMetrics().boundingRect(marker.label).adjusted(0, 0, 12, 2);
    const double shift = marker.radius + 6 + box.height() / 2;
    box.moveCenter({0, marker.shape == Marker::Shape::ring ? shift : -shift});
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(faded(colors::canvas, 0.7));
    painter_.drawRoundedRect(box, 4, 4);
    painter_.setPen(colors::text);
    painter_.drawText(box, Qt::AlignCenter, marker.label);
  }

  void paint_shape(const Marker& marker, QColor color, double width) {
    const double r = marker.radius;
    painter_.setPen(QPen(color, width, Qt::SolidLine, Qt::RoundCap));
    painter_.setBrush(marker.shape == Marker::Shape::ring ? QBrush() : QBrush(color));
    if (marker.shape == Marker::Shape::cross) {
      painter_.drawLines(QList<QLineF>{{-r, -r, r, r}, {-r, r, r, -r}});
      return;
    }
    const bool is_lamp = marker.shape == Marker::Shape::lamp;
    painter_.drawEllipse(QPointF(), is_lamp ? r / 2 : r, is_lamp ? r / 2 : r);
    for (int spoke = 0; is_lamp && spoke < 8; ++spoke) {
      const QPointF way = QLineF::fromPolar(r, 45 * spoke).p2();
      painter_.drawLine(0.8 * way, 1.15 * way);
    }
  }

  QPainter& painter_;
  live::Projection projection_;
  ImageSize size_;
  const live::DepthMap& depth_;
  double nearest_;
};

}  // namespace

void paint(QPainter& painter, const Sketch& sketch, const scene::View& view,
           const live::DepthMap& depth) {
  SketchPainter hiding(painter, view, depth);
  for (const Sheet& sheet : sketch.sheets) hiding.paint(sheet);
  painter.setRenderHint(QPainter::Antialiasing);
  for (const Stroke& stroke : sketch.strokes) hiding.paint(stroke);
  for (const Marker& marker : sketch.markers) hiding.paint(marker);
}

}  // namespace lancer::viewer

#include "overlay/overlays.h"
#include "theme.h"

namespace lancer::viewer {
namespace {

/// Of the hundreds that a soft shadow may take.
constexpr size_t max_shadow_rays = 24;

class RaySketcher {
 public:
  RaySketcher(Sketch& sketch, const scene::View& view, double escape_length)
      : sketch_(sketch), projection_(view), escape_length_(escape_length) {}

  void add_terms(const inspect::RayRecord& ray, bool is_current) {
    for (const inspect::TermRecord& term : ray.terms) {
      const size_t count = term.shadow_rays.size();
      const double opacity = (is_current ? 1 : 0.55) * (count > 1 ? 0.6 : 1);
      for (size_t i = 0; i < count; i += 1 + count / max_shadow_rays)
        add_shadow_ray(term.shadow_rays[i], opacity, count > 1 || !is_current ? 1 : 1.6);
      for (const device::RayLog::Photon& photon : term.photons) {
        line(photon.position, photon.position + pixels(26, photon.position) * photon.to_light,
             faded(colors::photon, 0.5), 1);
        sketch_.markers.push_back({photon.position, colors::photon, 0.8});
      }
    }
  }

  void add_ray(const inspect::RayRecord& ray, bool is_current) {
    const QColor color = colors::of(ray.kind);
    const Vec3 end = ray.end().value_or(ray.ray.at(escape_length_));
    line(ray.ray.origin, end, color, is_current ? 3.2 : 2).has_arrow = true;
    if (ray.bounce == 0) mark(ray.ray.origin, color, 5, Marker::Shape::ring).label = "Eye";
    if (!ray.end()) return;
    if (ray.hit) line(end, end + pixels(34, end) * ray.hit->normal, Qt::white, 1.3);
    Marker& dot = mark(end, color, 3, Marker::Shape::dot);
    if (ray.branches > 1) dot.label = QString("× %1").arg(ray.branches);
    if (is_current) mark(end, Qt::white, 8, Marker::Shape::ring);
  }

 private:
  double pixels(double count, Vec3 at) const {
    return count * projection_.pixel_width(std::abs(projection_.depth(at)));
  }

  Stroke& line(Vec3 from, Vec3 to, QColor color, double width) {
    return sketch_.strokes.emplace_back(Stroke{from, to, color, width, false, false, true});
  }

  Marker& mark(Vec3 position, QColor color, double radius, Marker::Shape shape) {
    return sketch_.markers.emplace_back(Marker{position, color, radius, shape, {}, true});
  }

  void add_shadow_ray(const inspect::ShadowRay& shadow, double opacity, double width) {
    const bool is_blocked = is_black(shadow.transmitted);
    const QColor color = faded(is_blocked ? colors::blocked : colors::lit, opacity);
    const Vec3 end =
        shadow.ray.at(shadow.free_length < infinity ? shadow.free_length : escape_length_);
    line(shadow.ray.origin, end, color, width).is_dashed = true;
    if (shadow.blocker) mark(end, color, 2 * width, Marker::Shape::cross);
  }

  Sketch& sketch_;
  live::Projection projection_;
  double escape_length_;
};

}  // namespace

void sketch_inspection(Sketch& sketch, const Inspection& inspection, const scene::View& view) {
  RaySketcher sketcher(sketch, view, inspection.escape_length());
  const std::vector<kernel::RayId> ids = inspection.shown_rays();
  for (const kernel::RayId id : ids)
    sketcher.add_terms(inspection.report()->rays[id], id == inspection.current_ray());
  for (const kernel::RayId id : ids)
    sketcher.add_ray(inspection.report()->rays[id], id == inspection.current_ray());
}

}  // namespace lancer::viewer

#include "overlay/overlays.h"
#include "render/probe.h"
#include "theme.h"

namespace lancer::viewer {
namespace {

constexpr QColor camera_color{0x8f, 0xbe, 0xff};

/// The side of the cells that are drawn, in pixels: 1 for a tiny image. It is odd, so that the
/// centre of a cell is that of a pixel.
int cell_side(ImageSize size) {
  constexpr int max_cells = 12;
  const int side = (std::max(size.width, size.height) + max_cells - 1) / max_cells;
  return side + 1 - side % 2;
}

double plane_depth(const scene::View& view) { return 0.36 * live::pivot_distance(view); }

void sketch_frustum(Sketch& sketch, const scene::View& view, double depth, QColor color,
                    const QString& label) {
  const live::Projection projection(view);
  const double width = view.camera.size.width;
  const double height = view.camera.size.height;
  const std::array<Vec2, 4> corners{{{0, 0}, {width, 0}, {width, height}, {0, height}}};
  for (size_t i = 0; i < corners.size(); ++i) {
    const Vec3 corner = projection.point(corners[i], depth);
    sketch.strokes.push_back({projection.point(corners[i], 0), corner, color, 1.3});
    sketch.strokes.push_back({corner, projection.point(corners[(i + 1) % 4], depth), color, 1.6});
  }
  sketch.markers.push_back({view.world_from_camera.origin, color, 3.5, Marker::Shape::dot, label});
}

void sketch_image_plane(Sketch& sketch, const scene::View& view) {
  const live::Projection projection(view);
  const auto [width, height] = view.camera.size;
  const auto at = [&](double x, double y) { return projection.point({x, y}, plane_depth(view)); };
  sketch.sheets.push_back(
      {at(0, 0), at(width, 0) - at(0, 0), at(0, height) - at(0, 0), faded(colors::accent, 0.28)});
  const int side = cell_side(view.camera.size);
  for (int x = side; x < width; x += side)
    sketch.strokes.push_back({at(x, 0), at(x, height), faded(camera_color, 0.4)});
  for (int y = side; y < height; y += side)
    sketch.strokes.push_back({at(0, y), at(width, y), faded(camera_color, 0.4)});
}

}  // namespace

void sketch_cameras(Sketch& sketch, const Workspace& workspace) {
  const std::optional<scene::View> own = workspace.own_view();
  if (!own) return;
  const int side = cell_side(own->camera.size);
  sketch_image_plane(sketch, *own);
  sketch_frustum(sketch, *own, plane_depth(*own), camera_color,
                 side == 1 ? "Camera" : QString("Camera, %1² pixels a cell").arg(side));
  for (size_t slot = 0; slot < Workspace::view_slots; ++slot) {
    if (const std::optional<scene::View>& stored = workspace.stored_views()[slot]) {
      sketch_frustum(sketch, *stored, 0.3 * plane_depth(*own), colors::quiet_text,
                     QString("F%1").arg(slot + 1));
    }
  }
}

void sketch_camera_rays(Sketch& sketch, const job::Renderer& renderer) {
  const render::Setup& setup = renderer.setup();
  const scene::View view = live::with_pivot(renderer.staged().own_view, setup.geometry().bounds);
  const live::Projection projection(view);
  const QColor color = colors::of(kernel::RayKind::camera);
  const double far = 1.4 * live::pivot_distance(view);
  render::Probe probe(setup);
  const int side = cell_side(view.camera.size);
  for (int y = side / 2; y < view.camera.size.height; y += side) {
    for (int x = side / 2; x < view.camera.size.width; x += side) {
      const Vec2 center{x + 0.5, y + 0.5};
      const Ray ray = projection.ray(center);
      const auto found = probe.first_hit(ray);
      sketch.strokes.push_back(
          {ray.origin, ray.at(found ? found->distance : far), faded(color, found ? 0.45 : 0.15)});
      sketch.markers.push_back({projection.point(center, plane_depth(view)), camera_color, 0.6});
      if (found) sketch.markers.push_back({found->surface.position, color, 1.2});
    }
  }
}

}  // namespace lancer::viewer

#include "overlay/light_handles.h"
#include "overlay/overlays.h"
#include "render/probe.h"
#include "theme.h"

namespace lancer::viewer {
namespace {

/// The light's hue, pale enough to be seen on anything.
QColor glow_of(Rgb color) {
  const Rgb hue = mix(white, (1 / std::max(max_component(color), 1e-6F)) * color, 0.7);
  return QColor::fromRgbF(hue.r, 0.96F * hue.g, 0.72F * hue.b);
}

/// Its rim is where its edge lands, if that is near.
void sketch_cone(Sketch& sketch, const scene::Light& spot, QColor color, render::Probe& probe,
                 double reach) {
  constexpr int steps = 48;
  const auto axis_hit = probe.first_opaque_hit({spot.position, spot.direction}, 8 * reach);
  const double side = axis_hit ? axis_hit->distance / std::max(0.5, std::cos(spot.cutoff)) : reach;
  const Basis axes = basis_around(spot.direction);
  const auto rim = [&](int step) {
    const double turn = 2 * pi * step / steps;
    const Vec3 way = axes.to_world({std::sin(spot.cutoff) * std::cos(turn),
                                    std::sin(spot.cutoff) * std::sin(turn), std::cos(spot.cutoff)});
    return spot.position + 0.9 * side * way;
  };
  for (int step = 0; step < steps; ++step) {
    sketch.strokes.push_back({rim(step), rim(step + 1), faded(color, 0.8), 1.2});
    if (step % 6 == 0) sketch.strokes.push_back({spot.position, rim(step), faded(color, 0.45)});
  }
}

}  // namespace

void sketch_lights(Sketch& sketch, const Workspace& workspace) {
  const scene::Stage& stage = workspace.stage();
  const double reach = handle_reach(workspace);
  for (const auto& [index, position] : light_handles(workspace)) {
    const scene::Light& light = stage.lights[index];
    const QColor color = glow_of(light.color);
    if (light.kind == scene::LightKind::spot) {
      render::Probe probe(workspace.picture().renderer->setup());
      sketch_cone(sketch, light, color, probe, reach);
    } else if (light.has_direction()) {
      sketch.strokes.push_back(
          {position, position + 0.4 * reach * light.direction, color, 1.5, true});
    }
    sketch.markers.push_back({position, color, 9, Marker::Shape::lamp, {}, true});
    if (!workspace.selection().empty() &&
        workspace.selection().back() == stage.light_objects[index].id)
      sketch.markers.push_back({position, colors::accent, 15, Marker::Shape::ring, {}, true});
  }
}

void sketch_selection(Sketch& sketch, const Workspace& workspace) {
  const Bounds& box = workspace.selection_bounds();
  for (unsigned corner = 0; corner < 8 && !box.is_empty(); ++corner) {
    for (const unsigned axis : {1U, 2U, 4U}) {
      const Vec3 from = box.corner(corner);
      sketch.strokes.push_back({from, from + 0.22 * (box.corner(corner ^ axis) - from),
                                colors::accent, 1.6, false, false, true});
    }
  }
}

void sketch_normals(Sketch& sketch, const job::Renderer& renderer, const scene::View& view) {
  constexpr int spacing = 30;
  constexpr double length_in_pixels = 22;
  const live::Projection projection(view);
  render::Probe probe(renderer.setup());
  for (int y = spacing / 2; y < view.camera.size.height; y += spacing) {
    for (int x = spacing / 2; x < view.camera.size.width; x += spacing) {
      const auto found = probe.first_hit(projection.ray({x + 0.5, y + 0.5}));
      if (!found) continue;
      const kernel::SurfaceInteraction& surface = found->surface;
      const Vec3 step = length_in_pixels *
                        projection.pixel_width(projection.depth(surface.position)) * surface.normal;
      const QColor color = on_screen(to_rgb(splat(0.55) + 0.45 * surface.normal), {});
      sketch.strokes.push_back({surface.position, surface.position + step, color, 1.4});
      sketch.markers.push_back({surface.position, color, 0.8});
    }
  }
}

}  // namespace lancer::viewer

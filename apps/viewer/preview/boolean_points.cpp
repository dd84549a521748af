#include "preview/boolean_points.h"

#include <ranges>

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "render/probe.h"

namespace lancer::viewer {
namespace {

struct SeenPoint {
  uint32_t primitive, material;
  Vertex vertex;
};

struct PlanePoint {
  uint32_t primitive;
  Vec3 position;
};

struct Seen {
  std::vector<SeenPoint> on_booleans;
  std::vector<PlanePoint> on_planes;
};

bool is_on_boolean(const render::ProbeHit& found) { return found.hit.leaf != kernel::none; }

std::vector<char> hidden_by_booleans(const render::Setup& setup, std::span<const PlanePoint> points,
                                     const kernel::Light& light) {
  std::vector<char> is_hidden(points.size());
  tbb::enumerable_thread_specific<render::Probe> probes(std::cref(setup));
  tbb::parallel_for(size_t{0}, points.size(), size_t{cpu::batch_size}, [&](size_t first) {
    std::vector<Ray> rays;
    for (size_t i = first; i < std::min(first + cpu::batch_size, points.size()); ++i) {
      const Vec3 from = points[i].position;
      rays.push_back({from, light.is_directional ? -light.direction
                                                 : normalize_or(light.position - from, {0, 0, 1})});
    }
    probes.local().look_along(rays, infinity, [&](size_t i, const render::ProbeHit& found) {
      if (is_on_boolean(found) &&
          casts_planar_shadow(setup.scene().materials[found.surface.material]) &&
          (light.is_directional || found.distance < length(light.position - rays[i].origin))) {
        is_hidden[first + i] = 1;
      }
    });
  });
  return is_hidden;
}

}  // namespace

BooleanPoints trace_booleans(const render::Setup& setup, std::span<const ShadowPlane> planes,
                             size_t light_count) {
  const kernel::Scene& scene = setup.scene();
  if (scene.geometry.solids.solids.empty()) return {};
  const Vec3 eye = scene.camera.position;
  tbb::enumerable_thread_specific<Seen> seen;
  look_through_pixels(setup, [&](render::Pixel /*pixel*/, const render::ProbeHit& found) {
    const kernel::SurfaceInteraction& surface = found.surface;
    if (is_on_boolean(found)) {
      const Vec3 normal = surface.is_front || scene.two_sided ? surface.normal : -surface.normal;
      const Vec2f uv{static_cast<float>(surface.uv.x), static_cast<float>(surface.uv.y)};
      seen.local().on_booleans.push_back({found.hit.primitive,
                                          surface.material,
                                          {narrow(surface.position - eye), narrow(normal), uv}});
    } else if (std::ranges::count(planes, found.hit.primitive, &ShadowPlane::primitive) > 0) {
      seen.local().on_planes.push_back({found.hit.primitive, surface.offset_origin(1)});
    }
  });

  BooleanPoints points;
  for (const auto& [on_booleans, on_planes] : seen) {
    // One thread has seen all of a pixel's surfaces, the nearest first.
    for (const SeenPoint& point : on_booleans | std::views::reverse)
      points.surfaces[{point.primitive, point.material}].push_back(point.vertex);
    for (uint32_t light = 0; light < light_count; ++light) {
      const std::vector<char> is_hidden = hidden_by_booleans(setup, on_planes, scene.lights[light]);
      for (size_t i = 0; i < on_planes.size(); ++i) {
        if (is_hidden[i] != 0)
          points.shadows[{on_planes[i].primitive, light}].push_back(
              {narrow(on_planes[i].position - eye)});
      }
    }
  }
  return points;
}

}  // namespace lancer::viewer

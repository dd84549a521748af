#include "render/probe.h"

#include <utility>

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "kernel/bsdf/material_point.h"

namespace lancer::render {
namespace {

/// Past this many clear surfaces, nothing that is behind them could be made out.
constexpr int max_layers = 64;

}  // namespace

void Probe::look_along(std::span<const Ray> rays, double t_max, const Visit& visit) {
  cpu::RayBatch batch;
  cpu::Tracer::Hits hits;
  cpu::PerRay<std::pair<size_t, double>> sources_and_distances;
  for (size_t i = 0; i < rays.size(); ++i)
    sources_and_distances[batch.add(rays[i], t_max)] = {i, 0};
  for (int layer = 0; layer < max_layers && batch.count > 0; ++layer) {
    tracer_.intersect(batch, hits);
    const int count = std::exchange(batch.count, 0);
    for (int i = 0; i < count; ++i) {
      if (hits[i].primitive == kernel::none) continue;
      const auto [source, before] = sources_and_distances[i];
      Sighted sighted{
          before + batch.t_max[i], hits[i],
          compute_interaction(scene_, batch[i], batch.t_max[i], hits[i], kernel::Detail::textured)};
      const kernel::Material& material = scene_.materials[sighted.surface.material];
      sighted.alpha = alpha_at(scene_, material, sighted.surface);
      sighted.is_opaque = is_black(material.transparent) && sighted.alpha > 0.99F;
      if (sighted.alpha > 0) visit(source, sighted);
      if (sighted.is_opaque) continue;
      const Ray onward{sighted.surface.offset_origin(-1), batch.direction[i]};
      sources_and_distances[batch.add(onward, std::max(0.0, t_max - sighted.distance))] = {
          source, sighted.distance};
    }
  }
}

std::optional<Sighted> Probe::first_hit(const Ray& ray, double t_max) {
  std::optional<Sighted> first;
  look_along({&ray, 1}, t_max, [&](size_t /*ray*/, const Sighted& sighted) {
    if (!first) first = sighted;
  });
  return first;
}

std::optional<Sighted> Probe::first_opaque_hit(const Ray& ray, double t_max) {
  std::optional<Sighted> last;
  look_along({&ray, 1}, t_max, [&](size_t /*ray*/, const Sighted& sighted) {
    if (sighted.is_opaque) last = sighted;
  });
  return last;
}

void look_through_pixels(const Renderer& renderer,
                         const std::function<void(Pixel, const Sighted&)>& visit,
                         const std::stop_token& stop) {
  kernel::Camera camera = renderer.setup().scene().camera;
  camera.lens_radius = 0;
  const Tiles tiles(renderer.setup().size());
  tbb::enumerable_thread_specific<Probe> probes(std::cref(renderer));
  tbb::parallel_for(0, tiles.count(), [&](int tile) {
    if (stop.stop_requested()) return;
    cpu::PerRay<Pixel> room;
    const std::span<const Pixel> pixels = tiles.pixels(tile, room);
    cpu::PerRay<Ray> rays;
    for (size_t i = 0; i < pixels.size(); ++i)
      rays[i] = camera_ray(camera, {pixels[i].x + 0.5, pixels[i].y + 0.5}, {});
    probes.local().look_along(
        std::span(rays).first(pixels.size()), infinity, [&](size_t i, Sighted sighted) {
          sighted.distance += distance_to_near_plane(camera, rays[i].direction);
          visit(pixels[i], sighted);
        });
  });
}

}  // namespace lancer::render

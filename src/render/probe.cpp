#include "render/probe.h"

#include <utility>

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "device/cpu/media.h"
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
      ProbeHit found{
          before + batch.t_max[i], hits[i],
          compute_interaction(scene_, batch[i], batch.t_max[i], hits[i], kernel::Detail::textured)};
      const kernel::Material& material = scene_.materials[found.surface.material];
      found.alpha = alpha_at(scene_, material, found.surface);
      found.is_opaque = is_black(material.transparent) && found.alpha > 0.99F;
      if (found.alpha > 0) visit(source, found);
      if (found.is_opaque) continue;
      const Ray onward{found.surface.offset_origin(-1), batch.direction[i]};
      sources_and_distances[batch.add(onward, std::max(0.0, t_max - found.distance))] = {
          source, found.distance};
    }
  }
}

float Probe::transmittance(const Ray& ray, double t_max) {
  if (scene_.media.empty()) return 1;
  Rgb left = white;
  cpu::for_each_stretch(scene_, tracer_, ray, kernel::none, t_max,
                        [&](const kernel::Stretch<double>& stretch, double) {
                          left *= cpu::marched_transmittance(stretch, 32);
                        });
  return average(left);
}

std::optional<ProbeHit> Probe::first_hit(const Ray& ray, double t_max) {
  std::optional<ProbeHit> first;
  look_along({&ray, 1}, t_max, [&](size_t /*ray*/, const ProbeHit& found) {
    if (!first) first = found;
  });
  return first;
}

std::optional<ProbeHit> Probe::first_opaque_hit(const Ray& ray, double t_max) {
  std::optional<ProbeHit> last;
  look_along({&ray, 1}, t_max, [&](size_t /*ray*/, const ProbeHit& found) {
    if (found.is_opaque) last = found;
  });
  return last;
}

void look_through_pixels(const Setup& setup,
                         const std::function<void(Pixel, const ProbeHit&)>& visit,
                         const std::stop_token& stop) {
  kernel::Camera camera = setup.scene().camera;
  camera.lens_radius = 0;
  const Tiles tiles(setup.size());
  tbb::enumerable_thread_specific<Probe> probes(std::cref(setup));
  tbb::parallel_for(0, tiles.count(), [&](int tile) {
    if (stop.stop_requested()) return;
    cpu::PerRay<Pixel> room;
    const std::span<const Pixel> pixels = tiles.pixels(tile, room);
    cpu::PerRay<Ray> rays;
    for (size_t i = 0; i < pixels.size(); ++i)
      rays[i] = camera_ray(camera, {pixels[i].x + 0.5, pixels[i].y + 0.5}, {});
    probes.local().look_along(std::span(rays).first(pixels.size()), infinity,
                              [&](size_t i, ProbeHit found) {
                                found.distance += distance_to_near_plane(camera, rays[i].direction);
                                visit(pixels[i], found);
                              });
  });
}

}  // namespace lancer::render

#include "render/layers.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "kernel/materials/look.h"
#include "render/tracer.h"

namespace lancer::render {
namespace {

Rgb value_at(LayerKind kind, const kernel::Scene& scene, const kernel::Surface& surface,
             double distance) {
  switch (kind) {
    case LayerKind::albedo:
      return look_of(scene, scene.materials[surface.material], surface.uv).diffuse;
    case LayerKind::normal:
      return to_rgb(surface.normal);
    case LayerKind::depth:
      return to_rgb(splat(distance));
    default:
      return grey(static_cast<float>(surface.object));
  }
}

}  // namespace

Layer named_layer(LayerKind kind, Image image) {
  const std::array<std::vector<std::string>, 4> channels{{{"albedo.R", "albedo.G", "albedo.B"},
                                                          {"normal.X", "normal.Y", "normal.Z"},
                                                          {"depth.Z"},
                                                          {"id.object"}}};
  return {channels[static_cast<size_t>(kind)], std::move(image)};
}

Layer first_hit_layer(LayerKind kind, const Setup& setup, const Accelerator& accelerator) {
  const kernel::Scene& scene = setup.scene();
  Image image(setup.size());
  const Tiles tiles(setup.size());
  tbb::enumerable_thread_specific<Tracer> tracers(std::cref(accelerator), std::cref(scene));
  tbb::parallel_for(0, tiles.count(), [&](int tile) {
    kernel::PerRay<Pixel> room;
    const std::span<const Pixel> pixels = tiles.pixels(tile, room);
    kernel::RayBatch rays;
    Tracer::Hits hits;
    for (const Pixel pixel : pixels)
      rays.add(camera_ray(scene.camera, {pixel.x + 0.5, pixel.y + 0.5}, {}));
    tracers.local().intersect(rays, hits);
    for (int i = 0; i < rays.count; ++i) {
      if (hits[i].part == kernel::none) continue;
      const kernel::Surface surface =
          describe(scene, rays[i], rays.reach[i], hits[i], kernel::Detail::textured);
      image.at(pixels[i].x, pixels[i].y).rgb = value_at(kind, scene, surface, rays.reach[i]);
    }
  });
  return named_layer(kind, std::move(image));
}

}  // namespace lancer::render

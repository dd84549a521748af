#include "render/layers.h"

#include "kernel/bsdf/material_point.h"
#include "render/film.h"
#include "render/probe.h"

namespace lancer::render {
namespace {

Rgb value_at(LayerKind kind, const kernel::Scene& scene, const kernel::SurfaceInteraction& surface,
             double distance) {
  switch (kind) {
    case LayerKind::albedo:
      return material_at(scene, scene.materials[surface.material], surface).diffuse;
    case LayerKind::normal:
      return to_rgb(surface.normal);
    case LayerKind::depth:
      return to_rgb(splat(distance));
    default:
      return grey(static_cast<float>(surface.object));
  }
}

Layer named_layer(LayerKind kind, Image image) {
  const std::array<std::vector<std::string>, 4> channels{{{"albedo.R", "albedo.G", "albedo.B"},
                                                          {"normal.X", "normal.Y", "normal.Z"},
                                                          {"depth.Z"},
                                                          {"id.object"}}};
  return {channels[static_cast<size_t>(kind)], std::move(image)};
}

}  // namespace

std::vector<Layer> guide_layers(const Film& film, const std::set<LayerKind>& wanted) {
  std::vector<Layer> layers;
  for (const auto& [kind, channel] : {std::pair{LayerKind::albedo, Film::Channel::albedo},
                                      std::pair{LayerKind::normal, Film::Channel::normal}}) {
    if (wanted.contains(kind)) layers.push_back(named_layer(kind, film.mean(channel)));
  }
  return layers;
}

Layer first_hit_layer(LayerKind kind, const Renderer& renderer) {
  Image image(renderer.setup().size());
  look_through_pixels(renderer, [&](Pixel pixel, const Sighted& sighted) {
    Rgba& value = image.at(pixel.x, pixel.y);
    if (value.alpha == 0)
      value = {value_at(kind, renderer.setup().scene(), sighted.surface, sighted.distance), 1};
  });
  return named_layer(kind, std::move(image));
}

}  // namespace lancer::render

#include "render/aov.h"

#include "kernel/bsdf/material_point.h"
#include "render/probe.h"

namespace lancer::render {
namespace {

Rgb value_at(Aov aov, const kernel::Scene& scene, const kernel::SurfaceInteraction& surface,
             double distance) {
  switch (aov) {
    case Aov::albedo:
      return material_at(scene, scene.materials[surface.material], surface).diffuse;
    case Aov::normal:
      return to_rgb(surface.normal);
    case Aov::depth:
      return to_rgb(splat(distance));
    case Aov::id:
      break;
  }
  return grey(static_cast<float>(surface.object));
}

}  // namespace

std::span<const AovInfo> aov_table() {
  static const std::vector<AovInfo> table{
      {Aov::albedo, "albedo", {"albedo.R", "albedo.G", "albedo.B"}, Film::Channel::albedo},
      {Aov::normal, "normal", {"normal.X", "normal.Y", "normal.Z"}, Film::Channel::normal},
      {Aov::depth, "depth", {"depth.Z"}},
      {Aov::id, "id", {"id.object"}}};
  return table;
}

const AovInfo& info_of(Aov aov) { return *std::ranges::find(aov_table(), aov, &AovInfo::aov); }

std::vector<Layer> denoiser_aovs(const Film& film, const std::set<Aov>& wanted) {
  std::vector<Layer> layers;
  for (const Aov aov : wanted) {
    if (const AovInfo& info = info_of(aov); info.film_channel)
      layers.push_back({info.channels, film.mean(*info.film_channel)});
  }
  return layers;
}

Layer first_hit_aov(Aov aov, const Setup& setup) {
  Image image(setup.size());
  look_through_pixels(setup, [&](Pixel pixel, const ProbeHit& found) {
    Rgba& value = image.at(pixel.x, pixel.y);
    if (value.alpha == 0) value = {value_at(aov, setup.scene(), found.surface, found.distance), 1};
  });
  return {info_of(aov).channels, std::move(image)};
}

}  // namespace lancer::render

#include "formats/openscad/palette.h"

#include "formats/openscad/report.h"

namespace lancer::openscad {
namespace {

/// A warm yellow, which OpenSCAD's users know their parts in.
constexpr std::array<float, 4> default_color{0.96F, 0.72F, 0.22F, 1};

scene::Material plastic(const std::array<float, 4>& color) {
  return {.diffuse = {linear_from_srgb(color[0]), linear_from_srgb(color[1]),
                      linear_from_srgb(color[2])},
          .refraction_index = 1.5F,
          .roughness = 0.4F,
          .alpha = color[3],
          .model = scene::Model::surface};
}

}  // namespace

Palette::Palette(scene::Description& scene) : scene_(scene) {
  scene.materials[scene::Description::default_material] = plastic(default_color);
  materials_[default_color] = scene::Description::default_material;
}

Id<scene::Material> Palette::material_of(const Node& node) {
  const std::span<const Value> given = node[node.has("c") ? "c" : ""].items();
  if (given.size() < 3)
    throw Fault(node.source, "color needs a list of red, green, blue and alpha");
  // OpenSCAD prints -1 for what was not given, or was not understood.
  Color color = default_color;
  const bool has_hue = given[0].number() >= 0 || given[1].number() >= 0 || given[2].number() >= 0;
  for (size_t i = 0; has_hue && i < 3; ++i)
    color[i] = given[i].number() > 0 ? static_cast<float>(std::min(given[i].number(), 1.0)) : 0;
  if (given.size() > 3 && given[3].number() >= 0)
    color[3] = static_cast<float>(std::min(given[3].number(), 1.0));
  if (!has_hue && color[3] == 1) return {};

  Id<scene::Material>& material = materials_[color];
  if (!material) material = scene_.materials.add(plastic(color));
  return material;
}

}  // namespace lancer::openscad

#include "formats/openscad/palette.h"

#include "formats/openscad/report.h"

namespace lancer::openscad {
namespace {

constexpr std::array<float, 4> default_color{scene::unpainted_color.r, scene::unpainted_color.g,
                                             scene::unpainted_color.b, 1};

scene::Material plastic(const std::array<float, 4>& color) {
  scene::Material material = scene::plastic(linear_from_srgb(Rgb{color[0], color[1], color[2]}));
  material.alpha = color[3];
  return material;
}

std::span<const Value> channels_of(const Node& node) {
  const std::span<const Value> given = node[node.has("c") ? "c" : ""].items();
  if (given.size() < 3)
    throw Fault(node.source, "color needs a list of red, green, blue and alpha");
  return given;
}

}  // namespace

bool has_hue(const Node& node) {
  // OpenSCAD prints -1 for what was not given, or was not understood.
  return std::ranges::any_of(channels_of(node).first(3),
                             [](const Value& channel) { return channel.number() >= 0; });
}

Palette::Palette(scene::Description& scene) : scene_(scene) {
  materials_[default_color] = scene::Description::default_material;
}

Id<scene::Material> Palette::material_of(const Node& node) {
  const std::span<const Value> given = channels_of(node);
  Color color = default_color;
  for (size_t i = 0; has_hue(node) && i < 3; ++i)
    color[i] = given[i].number() > 0 ? static_cast<float>(std::min(given[i].number(), 1.0)) : 0;
  if (given.size() > 3 && given[3].number() >= 0)
    color[3] = static_cast<float>(std::min(given[3].number(), 1.0));
  if (!has_hue(node) && color[3] == 1) return {};

  Id<scene::Material>& material = materials_[color];
  if (!material) material = scene_.materials.add(plastic(color));
  return material;
}

}  // namespace lancer::openscad

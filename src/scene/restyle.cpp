#include "scene/restyle.h"

#include <set>

#include <fmt/ranges.h>

#include "scene/traverse.h"

namespace lancer::scene {
namespace {

std::string hex(Rgb srgb) {
  const auto byte = [](float value) { return std::lround(255 * std::clamp(value, 0.0F, 1.0F)); };
  return fmt::format("#{:02x}{:02x}{:02x}", byte(srgb.r), byte(srgb.g), byte(srgb.b));
}

void apply_preset(Preset preset, Material& material) {
  const bool is_glass = preset == Preset::glass;
  constexpr std::array roughness{0.85F, 0.14F, 0.26F, 0.0F};
  material.model = Model::surface;
  material.roughness = roughness[static_cast<size_t>(preset)];
  material.metallic = preset == Preset::metal ? 1 : 0;
  material.refraction_index = 1.5F;
  material.reflectance.reset();
  material.transparent = is_glass ? white : black;
  material.absorption = black;
  material.surface_map = material.transparent_map = {};
  material.is_thin = false;
  material.tints_glass = true;
  if (!is_glass) return;
  // Light crosses two faces, and each tints it.
  const Rgb hue = mix(white, material.diffuse, 0.85);
  material.diffuse = {std::sqrt(hue.r), std::sqrt(hue.g), std::sqrt(hue.b)};
  material.alpha = 1;
}

void apply(const Restyling& restyling, bool is_default, bool is_lab, Material& material) {
  if (restyling.new_color) {
    material.diffuse = is_lab ? *restyling.new_color : linear_from_srgb(*restyling.new_color);
    material.color_map = {};
    material.vertex_colors = VertexColors::nothing;
  } else if (is_default && restyling.preset >= Preset::metal) {
    material.diffuse = restyling.preset == Preset::glass ? Rgb{0.85F, 0.96F, 0.94F} : grey(0.75F);
  }
  if (restyling.preset) apply_preset(*restyling.preset, material);
}

std::set<Id<Material>> worn_materials(const Description& scene) {
  std::set<Id<Material>> worn;
  traverse(scene, placed_root(scene), [&](const Placed& placed, const Object& object) {
    if (!std::holds_alternative<Group>(object.content)) worn.insert(placed.finish.front);
    return true;
  });
  return worn;
}

}  // namespace

void restyle(Description& scene, std::span<const Restyling> restylings) {
  if (restylings.empty()) return;
  const std::set<Id<Material>> worn = worn_materials(scene);
  const auto color_of = [&](Id<Material> id) {
    const Rgb diffuse = scene.materials[id].diffuse;
    return scene.is_lab_scene ? diffuse : srgb_from_linear(diffuse);
  };
  const auto names = [&](const Restyling& restyling, Id<Material> id) {
    return restyling.of_color &&
           max_magnitude(to_vec3(*restyling.of_color - color_of(id))) < 1.5 / 255;
  };

  for (const Restyling& restyling : restylings) {
    if (!restyling.of_color ||
        std::ranges::any_of(worn, [&](auto id) { return names(restyling, id); }))
      continue;
    std::set<std::string> colors;
    for (const Id<Material> id : worn) {
      if (colors.size() < 30) colors.insert(hex(color_of(id)));
    }
    throw Error(fmt::format("no part has the colour {}; there are {}", hex(*restyling.of_color),
                            fmt::join(colors, ", ")));
  }
  for (const Id<Material> id : worn) {
    const Restyling* chosen = nullptr;
    for (const Restyling& restyling : restylings) {
      if (names(restyling, id) || (!restyling.of_color && (chosen == nullptr || !chosen->of_color)))
        chosen = &restyling;
    }
    if (chosen != nullptr)
      apply(*chosen, id == Description::default_material, scene.is_lab_scene, scene.materials[id]);
  }
}

}  // namespace lancer::scene

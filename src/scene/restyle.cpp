#include "scene/restyle.h"

#include <map>
#include <set>

#include <fmt/ranges.h>

#include "scene/presets.h"
#include "scene/traverse.h"

namespace lancer::scene {
namespace {

std::string hex(Rgb srgb) {
  const auto byte = [](float value) { return std::lround(255 * std::clamp(value, 0.0F, 1.0F)); };
  return fmt::format("#{:02x}{:02x}{:02x}", byte(srgb.r), byte(srgb.g), byte(srgb.b));
}

void repaint(const Restyling& restyling, bool is_default, bool is_linear, Material& material) {
  const auto own = restyling.preset ? color_of(*restyling.preset) : std::nullopt;
  material.mix = {};
  if (const std::optional<Rgb> color = restyling.new_color ? restyling.new_color : own) {
    material.diffuse = is_linear ? linear_from_srgb(*color) : *color;
    material.color_map = {};
    material.vertex_colors = VertexColors::nothing;
  } else if (is_default && restyling.preset == Preset::glass) {
    material.diffuse = {0.85F, 0.96F, 0.94F};
  } else if (is_default && restyling.preset == Preset::metal) {
    material.diffuse = grey(0.75F);
  }
}

/// The surfaces that shapes wear, and whether the colour of each is linear and so is named by its
/// sRGB value. Only the lab's own materials in classic mode are not.
using Worn = std::map<Id<Material>, bool>;

Worn worn_materials(const Description& scene, Mode mode) {
  Worn worn;
  traverse(scene, placed_root(scene), [&](const Placed& placed, const Object& object) {
    if (std::holds_alternative<Group>(object.content) ||
        scene.materials[placed.finish.front].model == MaterialModel::volume) {
      return true;
    }
    bool& is_linear = worn.try_emplace(placed.finish.front, true).first->second;
    is_linear = is_linear && (scene.uses_srgb(mode) || object.is_imported);
    return true;
  });
  return worn;
}

Rgb named_color(const Material& material, bool is_linear) {
  return is_linear ? srgb_from_linear(material.diffuse) : material.diffuse;
}

/// A colour that nothing shows may still be the very numbers that a .scn file gives.
std::set<Id<Material>> materials_of_color(const Description& scene, const Worn& worn, Rgb color) {
  for (const bool as_written : {false, scene.is_lab_scene}) {
    std::set<Id<Material>> found;
    for (const auto [id, is_linear] : worn) {
      const Rgb own = named_color(scene.materials[id], is_linear && !as_written);
      if (max_magnitude(to_vec3(color - own)) < 1.5 / 255) found.insert(id);
    }
    if (!found.empty()) return found;
  }
  std::set<std::string> colors;
  for (const auto [id, is_linear] : worn) {
    if (colors.size() < 30) colors.insert(hex(named_color(scene.materials[id], is_linear)));
  }
  throw Error(
      fmt::format("no part has the colour {}; there are {}", hex(color), fmt::join(colors, ", ")));
}

}  // namespace

void restyle(Description& scene, std::span<const Restyling> restylings, std::optional<Mode> mode) {
  if (restylings.empty()) return;
  const Worn worn =
      worn_materials(scene, mode.value_or(scene.defaults.mode.value_or(Mode::classic)));
  const Restyling* for_the_rest = nullptr;
  std::map<Id<Material>, const Restyling*> by_color;
  for (const Restyling& restyling : restylings) {
    if (!restyling.of_color) {
      for_the_rest = &restyling;
      continue;
    }
    for (const Id<Material> id : materials_of_color(scene, worn, *restyling.of_color))
      by_color[id] = &restyling;
  }
  std::map<const Restyling*, std::set<Id<Material>>> by_preset;
  for (const auto [id, is_linear] : worn) {
    const Restyling* chosen = by_color.contains(id) ? by_color[id] : for_the_rest;
    if (chosen == nullptr) continue;
    repaint(*chosen, id == Description::default_material, is_linear, scene.materials[id]);
    if (chosen->preset) by_preset[chosen].insert(id);
  }
  for (const auto& [restyling, materials] : by_preset) {
    if (const auto preset = restyling->preset) apply_preset(*preset, scene, materials);
  }
}

}  // namespace lancer::scene

#include "scene/apply_shot.h"

#include <map>

#include <fmt/ranges.h>

#include "base/text.h"
#include "scene/explode.h"
#include "scene/graft.h"
#include "scene/parts.h"
#include "scene/presets.h"
#include "scene/traverse.h"

namespace lancer::scene {
namespace {

using Warn = std::function<void(const std::string&)>;

/// The surfaces that shapes wear, and whether the colour of each is linear and so is named by its
/// sRGB value. Only the lab's own materials in classic mode are not.
using Worn = std::map<Id<Material>, bool>;

Worn worn_materials(const Description& scene, Mode mode) {
  Worn worn;
  traverse(scene, placed_root(scene), [&](const Placed& placed, const Object& object) {
    if (!object.is_shape() || scene.materials[placed.finish.front].model == MaterialModel::volume)
      return true;
    bool& is_linear = worn.try_emplace(placed.finish.front, true).first->second;
    is_linear = is_linear && (scene.uses_srgb(mode) || object.is_imported);
    return true;
  });
  return worn;
}

Rgb named_color(const Material& material, bool is_linear) {
  return is_linear ? srgb_from_linear(material.diffuse) : material.diffuse;
}

/// What a query has found.
struct Found {
  std::set<Id<Material>> by_color;
  std::vector<ObjectId> by_name;
};

/// Queries are answered before anything is changed, so each means what the file says.
class PartFinder {
 public:
  PartFinder(const Description& scene, const Worn& worn, const Warn& warn)
      : scene_(scene), worn_(worn), warn_(warn) {}

  Found find(const PartQuery& query) const {
    Found found{query.color ? of_color(*query.color) : std::set<Id<Material>>{},
                shapes_named(scene_, query.name)};
    if (!found.by_color.empty() || !found.by_name.empty()) return found;
    if (!query.is_optional) throw Error(complaint(query));
    warn_(complaint(query));
    return found;
  }

 private:
  /// A colour that nothing shows may still be the very numbers that a .scn file gives.
  std::set<Id<Material>> of_color(Rgb color) const {
    std::set<Id<Material>> found;
    for (const bool as_written : {false, scene_.is_lab_scene}) {
      for (const auto [id, is_linear] : worn_) {
        const Rgb own = named_color(scene_.materials[id], is_linear && !as_written);
        if (max_magnitude(to_vec3(color - own)) < 1.5 / 255) found.insert(id);
      }
      if (!found.empty()) break;
    }
    return found;
  }

  std::string complaint(const PartQuery& query) const {
    constexpr size_t max_listed = 30;
    std::set<std::string> colors;
    for (const auto [id, is_linear] : worn_) {
      if (colors.size() < max_listed)
        colors.insert(color_text(named_color(scene_.materials[id], is_linear)));
    }
    if (query.color)
      return fmt::format("no part has the colour {}; there are {}", color_text(*query.color),
                         fmt::join(colors, ", "));
    std::vector<std::string> names = part_names(scene_);
    if (names.size() > max_listed) names[max_listed] = "...";
    names.resize(std::min(names.size(), max_listed + 1));
    return printable(fmt::format("no part is called '{}'; there are {}{}the colours {}", query.name,
                                 fmt::join(names, ", "), names.empty() ? "only " : ", and ",
                                 fmt::join(colors, ", ")));
  }

  const Description& scene_;
  const Worn& worn_;
  const Warn& warn_;
};

/// A material that is to be restyled.
struct Target {
  const Restyling* restyling = nullptr;
  bool is_linear = true, is_default = false;
};

void repaint(const Target& target, Material& material) {
  const Restyling& restyling = *target.restyling;
  std::optional<Rgb> color = restyling.new_color;
  if (!color && restyling.preset) color = color_of(*restyling.preset, target.is_default);
  material.mix = {};
  if (!color) return;
  material.diffuse = target.is_linear ? linear_from_srgb(*color) : *color;
  material.color_map = {};
  material.vertex_colors = VertexColors::nothing;
}

/// A name wins over a colour, and a colour over the rest. Named parts get materials of their own.
std::map<Id<Material>, Target> find_targets(Description& scene, const Worn& worn,
                                            std::span<const Restyling> restylings,
                                            std::span<const Found> found) {
  std::map<Id<Material>, Target> targets;
  const auto target = [&](Id<Material> id, size_t i) {
    return Target{&restylings[i], worn.at(id), id == Description::default_material};
  };
  for (size_t i = 0; i < restylings.size(); ++i) {
    if (restylings[i].parts) continue;
    for (const auto& [id, is_linear] : worn) targets[id] = target(id, i);
  }
  for (size_t i = 0; i < restylings.size(); ++i) {
    for (const Id<Material> id : found[i].by_color) targets[id] = target(id, i);
  }
  const std::vector<Finish> finishes = worn_finishes(scene);
  for (size_t i = 0; i < restylings.size(); ++i) {
    std::map<Id<Material>, Id<Material>> copies;
    for (const ObjectId shape : found[i].by_name) {
      const auto [front, back] = finishes[shape.index];
      if (!worn.contains(front)) continue;
      Id<Material>& copy = copies[front];
      if (!copy) copy = scene.materials.add(std::as_const(scene).materials[front]);
      targets[copy] = target(front, i);
      scene.objects[shape].finish = {copy, back};
    }
  }
  return targets;
}

void restyle(Description& scene, const std::map<Id<Material>, Target>& targets) {
  std::map<const Restyling*, std::set<Id<Material>>> by_restyling;
  for (const auto& [id, target] : targets) {
    repaint(target, scene.materials[id]);
    by_restyling[target.restyling].insert(id);
  }
  for (const auto& [restyling, materials] : by_restyling) {
    if (restyling->swatch) {
      const Material material =
          imported_material(*restyling->swatch, Description::default_material, scene);
      for (const Id<Material> id : materials) scene.materials[id] = material;
    } else if (const std::optional<Preset> preset = restyling->preset) {
      apply_preset(*preset, restyling->layer_height, scene, materials);
    }
  }
}

void hide(Description& scene, std::span<const ObjectId> shapes) {
  // An empty operand still counts, so that what was cut from a hidden shape is not drawn instead.
  for (const ObjectId id : shapes) scene.objects[id].content = Group{Operation::unite};
  if (!shapes.empty() && !has_visible_shape(scene)) throw Error("every part is hidden");
}

}  // namespace

std::string color_text(Rgb srgb) {
  const auto byte = [](float value) { return std::lround(255 * std::clamp(value, 0.0F, 1.0F)); };
  return fmt::format("#{:02x}{:02x}{:02x}", byte(srgb.r), byte(srgb.g), byte(srgb.b));
}

PartQuery color_query(const Material& material) {
  const Rgb color = min(white, srgb_from_linear(material.diffuse));
  const auto as_typed = [](float value) { return std::round(255 * value) / 255; };
  return {{}, Rgb{as_typed(color.r), as_typed(color.g), as_typed(color.b)}, true};
}

void apply_shot(Description& scene, Shot shot, std::optional<Mode> mode, const Warn& warn) {
  scene.shot = std::move(shot);
  const std::vector<Restyling>& restylings = scene.shot.restylings;
  const double apart = scene.shot.explode.value_or(0);
  const auto has_name = [&](const Restyling& each) {
    return each.parts && !shapes_named(scene, each.parts->name).empty();
  };
  if (apart > 0 || !scene.shot.hidden.empty() || std::ranges::any_of(restylings, has_name)) {
    unshare_objects(scene);
  } else if (restylings.empty()) {
    return;
  }

  const Worn worn =
      worn_materials(scene, mode.value_or(scene.defaults.mode.value_or(Mode::classic)));
  const PartFinder finder(scene, worn, warn);
  std::vector<Found> restyled;
  restyled.reserve(restylings.size());
  for (const Restyling& each : restylings)
    restyled.push_back(each.parts ? finder.find(*each.parts) : Found{});
  std::vector<ObjectId> hidden;
  for (const PartQuery& query : scene.shot.hidden) {
    const Found found = finder.find(query);
    std::ranges::copy(found.by_name, std::back_inserter(hidden));
    std::ranges::copy(shapes_wearing(scene, found.by_color), std::back_inserter(hidden));
  }

  if (apart > 0 && !explode(scene, apart)) warn("it is all one part, so --explode moves nothing");
  restyle(scene, find_targets(scene, worn, restylings, restyled));
  hide(scene, hidden);
}

}  // namespace lancer::scene

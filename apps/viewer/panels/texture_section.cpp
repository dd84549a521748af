#include "panels/texture_section.h"

#include "panels/sections.h"
#include "scene/patterns.h"
#include "theme.h"

namespace lancer::viewer {
namespace {

using scene::Description;
using scene::MapSlot;
using scene::TextureMap;
using Content = MapSlot::Content;

constexpr std::array pattern_labels{"Image",  "Checker", "Noise", "Cells",   "Wood",
                                    "Marble", "Ramp",    "Mix",   "Product", "Grid"};

std::optional<TextureMap> map_in(const Description& scene, const MaterialPlace& place,
                                 const MapSlot& slot) {
  const Id<TextureMap> id = slot.get(place.read(scene));
  return id ? std::optional(scene.texture_maps[id]) : std::nullopt;
}

/// The map is added anew, since other materials may share the old one.
void lay(Description& scene, const MaterialPlace& place, const MapSlot& slot,
         const std::optional<TextureMap>& map) {
  scene::Material material = place.read(scene);
  slot.set(material, map ? scene.texture_maps.add(*map) : Id<TextureMap>{});
  place.write(scene, material);
}

TextureMap fresh_map(Pattern pattern, Content content, double size) {
  TextureMap map = scene::pattern_map(pattern, content == Content::color);
  map.frame = scaling(splat(pattern == Pattern::wood ? size / 4 : size));
  if (content == Content::color && scene::has_veins(pattern)) map.mode = TextureMode::replace;
  return map;
}

/// The kinds that need a file or inputs are only offered where they already are. No pattern suits
/// a map of directions.
void add_kind(Form& form, Workspace& workspace, const MaterialPlace& place, const MapSlot& slot) {
  using Choice = std::optional<TextureMap>;
  const Choice present = map_in(workspace.description(), place, slot);
  std::vector<Choice> choices{std::nullopt};
  constexpr std::array simple{Pattern::checker, Pattern::noise, Pattern::cells, Pattern::wood,
                              Pattern::marble};
  if (slot.content != Content::normal && slot.group != scene::ParameterGroup::anisotropy) {
    for (const Pattern pattern : simple)
      choices.emplace_back(
          fresh_map(pattern, slot.content, 3 * length_step(workspace) / place.scale));
  }
  const auto index_in = [](const std::vector<Choice>& all, const Choice& map) {
    return std::ranges::find_if(all,
                                [&](const Choice& each) {
                                  return each && map ? each->pattern == map->pattern
                                                     : !each && !map;
                                }) -
           all.begin();
  };
  if (index_in(choices, present) == std::ssize(choices)) choices.push_back(present);
  if (choices.size() == 1) return;
  QStringList words;
  for (const Choice& choice : choices)
    words.append(choice ? pattern_labels.at(static_cast<size_t>(choice->pattern)) : "None");
  const Fields<Choice> fields(
      form, workspace, [=, &slot](const Description& scene) { return map_in(scene, place, slot); },
      [=, &slot](Description& scene, const Choice& map) { lay(scene, place, slot, map); });
  const QString label = to_qt(std::string(slot.label));
  form.choice(label, words,
              fields.bind<int>(
                  label, [=](const Choice& map) { return index_in(choices, map); },
                  [=](Choice& map, int index) {
                    map = choices.at(index);
                    return true;
                  }));
}

double size_of(const TextureMap& map) {
  return map.space == TextureSpace::uv ? std::abs(map.tile.x) : mean_scale(map.frame);
}

void add_place(Form& form, const Fields<TextureMap>& fields, const TextureMap& now,
               Content content) {
  // A medium has no (u, v).
  const int skipped = content == Content::density ? 1 : 0;
  form.choice(
      "Space", QStringList{"(u, v)", "Object", "World"}.mid(skipped),
      fields.bind<int>(
          "Space", [=](const TextureMap& map) { return static_cast<int>(map.space) - skipped; },
          [=](TextureMap& map, int index) {
            map.space = static_cast<TextureSpace>(index + skipped);
            return true;
          }));
  form.number("Size", {1e-9, 1e9, size_of(now) / 10},
              fields.bind<double>("Size", size_of, [](TextureMap& map, double size) {
                const double factor = size / size_of(map);
                if (map.space == TextureSpace::uv) {
                  map.tile = {factor * map.tile.x, factor * map.tile.y};
                } else {
                  map.frame = map.frame * scaling(splat(factor));
                }
                return true;
              }));
}

}  // namespace

void add_texture(Form& form, Workspace& workspace, const MaterialPlace& place,
                 const MapSlot& slot) {
  add_kind(form, workspace, place, slot);
  const std::optional<TextureMap> now = map_in(workspace.description(), place, slot);
  if (!now) return;
  const Fields<TextureMap> fields(
      form, workspace,
      [=, &slot](const Description& scene) {
        return map_in(scene, place, slot).value_or(TextureMap{});
      },
      [=, &slot](Description& scene, const TextureMap& map) { lay(scene, place, slot, map); });
  const auto input = [&](const QString& label, scene::TextureInput TextureMap::* member) {
    fields.color(label, fields.bind<Rgb>(
                            label, [=](const TextureMap& map) { return (map.*member).color; },
                            [=](TextureMap& map, Rgb color) {
                              (map.*member).color = color;
                              return true;
                            }));
  };
  form.set_indented(true);
  if (has_place(*now)) add_place(form, fields, *now, slot.content);
  if (scene::has_two_colors(now->pattern)) {
    input("First", &TextureMap::first);
    input("Second", &TextureMap::second);
  }
  if (scene::has_octaves(now->pattern))
    fields.number("Octaves", &TextureMap::octaves, {1, scene::max_octaves, 1});
  if (scene::has_veins(now->pattern))
    fields.number("Distortion", &TextureMap::distortion, {0, 1e3, 0.1});
  if (slot.content == Content::height || slot.content == Content::normal)
    fields.number("Strength", &TextureMap::strength, {-1e6, 1e6, 0.1});
  form.set_indented(false);
}

}  // namespace lancer::viewer

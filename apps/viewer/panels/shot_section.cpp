#include <ranges>

#include "base/text.h"
#include "formats/shot/style.h"
#include "panels/sections.h"
#include "scene/apply_shot.h"
#include "scene/shot_edits.h"
#include "studio/rigs.h"
#include "theme.h"

namespace lancer::viewer {
namespace {

using scene::PartQuery;
using scene::Restyling;
using scene::Shot;

template <class T, class Get, class Set>
Binding<T> bind(Workspace& workspace, const QString& label, const Get& get, const Set& set) {
  return {[get, &workspace] { return static_cast<T>(get(workspace.description().shot)); },
          [set, label, &workspace](const T& value) {
            workspace.edit_shot("Change " + label.toLower().toStdString(),
                                [&](Shot& shot) { set(shot, value); });
          }};
}

/// For a number that is `otherwise` until it is set. The field shows it times `scale`.
void add_number(Form& form, Workspace& workspace, const QString& label, NumberRange range,
                std::optional<double> Shot::* member, double otherwise, double scale = 1) {
  form.number(label, range,
              bind<double>(
                  workspace, label,
                  [=](const Shot& shot) { return scale * (shot.*member).value_or(otherwise); },
                  [=](Shot& shot, double value) { shot.*member = value / scale; }));
}

/// `first`, and then the word for each value, without its synonyms.
template <class Choices>
QStringList words_after(const QString& first, const Choices& choices) {
  QStringList words{first};
  for (const auto& [word, value] : choices) {
    if (word_for(choices, value) == word) words.append(to_qt(word));
  }
  return words;
}

template <class T, size_t count>
int index_after_first(const std::array<Choice<T>, count>& choices, std::optional<T> value) {
  return value ? 1 + static_cast<int>(std::ranges::find(choices, *value, &Choice<T>::value) -
                                      choices.begin())
               : 0;
}

template <class T, size_t count>
std::optional<T> value_after_first(const std::array<Choice<T>, count>& choices, int index) {
  return index > 0 ? std::optional(choices[index - 1].value) : std::nullopt;
}

void add_camera(Form& form, Workspace& workspace) {
  const auto orbit = [&workspace](const Shot& shot) {
    const std::optional<scene::View> own = workspace.own_view();
    return shot.framing.orbit.value_or(
        own ? studio::orbit_of(*own, own->camera.up.value_or(Vec3{0, 0, 1})) : scene::Orbit{});
  };
  const auto add_angle = [&](const QString& label, double limit, double scene::Orbit::* member) {
    const auto set = [=](Shot& shot, double angle) {
      scene::Orbit next = orbit(shot);
      next.*member = radians(angle);
      shot.framing.orbit = next;
      shot.framing.shift = {};
    };
    form.number(
        label, {-limit, limit, 5},
        bind<double>(
            workspace, label, [=](const Shot& shot) { return degrees(orbit(shot).*member); }, set));
  };
  add_angle("Azimuth", 360, &scene::Orbit::azimuth);
  add_angle("Elevation", 90, &scene::Orbit::elevation);
  form.number("Zoom", {1 / limits::zoom, limits::zoom, 0.1},
              bind<double>(
                  workspace, "Zoom", [](const Shot& shot) { return shot.framing.zoom.value_or(1); },
                  [](Shot& shot, double zoom) { shot.framing.zoom = zoom; }));
  form.number("Blur", {0, limits::blur, 0.25},
              bind<double>(
                  workspace, "Blur",
                  [](const Shot& shot) { return shot.blur.value_or(shot.focus ? 1 : 0); },
                  [](Shot& shot, double blur) { shot.blur = blur; }));
  const auto focus = [&workspace](const Shot& shot) {
    const std::optional<scene::View> own = workspace.own_view();
    return shot.focus.value_or(own ? studio::target_of(*own, {}) : Vec3{});
  };
  form.vector(
      "Focus", lengths(workspace),
      bind<Vec3>(workspace, "Focus", focus, [](Shot& shot, Vec3 point) { shot.focus = point; }));
}

void add_light(Form& form, Workspace& workspace) {
  form.choice(
      "Lighting", words_after("As it comes", rig_words),
      bind<int>(
          workspace, "Lighting",
          [](const Shot& shot) { return index_after_first(rig_words, shot.lighting); },
          [](Shot& shot, int index) { shot.lighting = value_after_first(rig_words, index); }));
  add_number(form, workspace, "Light angle", {-360, 360, 15}, &Shot::light_angle, 0, degrees(1));
  form.color(
      "Backdrop", false, 0.05,
      bind<Rgb>(
          workspace, "Backdrop",
          [](const Shot& shot) {
            const studio::Rig& rig =
                studio::rig_of(shot.lighting.value_or(scene::LightRig::studio));
            return shot.backdrop.value_or(displayed({Tone::neutral}, rig.floor * rig.on_floor()));
          },
          [](Shot& shot, Rgb color) { shot.backdrop = min(white, color); }));
}

/// The ways to name the selection, from the narrowest. The objects of a design are only named after
/// their statements, so there the colour comes first.
std::vector<std::optional<PartQuery>> queries_for(const LoadedScene& file, const ShotModel& model,
                                                  const live::ObjectPath& path) {
  std::vector<std::optional<PartQuery>> queries;
  for (const scene::ObjectId id : path | std::views::reverse) {
    const std::string& name = model.bare.objects[id].name;
    if (!name.empty() && file.source.text.empty())
      queries.emplace_back(PartQuery{.name = name, .is_optional = true});
  }
  const scene::Material& material =
      model.bare.materials[live::place(model.bare, path).finish.front];
  queries.emplace_back(color_query(material));
  queries.emplace_back();
  return queries;
}

Restyling finish_of(const Shot& shot, const std::optional<PartQuery>& parts) {
  const auto found = std::ranges::find_if(
      shot.restylings, [&](const Restyling& each) { return each.is_for(parts) && !each.swatch; });
  return found == shot.restylings.end() ? Restyling{parts} : *found;
}

}  // namespace

void add_shot(Form& form, Workspace& workspace) {
  form.heading("Shot");
  add_camera(form, workspace);
  add_light(form, workspace);
  if (!workspace.document()->version().file->model) return;
  add_number(form, workspace, "Explode", {0, limits::explode, 0.25}, &Shot::explode, 0);
  form.button("Show Hidden Parts", [&workspace] {
    workspace.edit_shot("Show hidden parts", [](Shot& shot) { shot.hidden.clear(); });
    workspace.end_gesture();
  });
}

void add_part(Form& form, Workspace& workspace) {
  const LoadedScene& file = *workspace.document()->version().file;
  if (!file.model) return;
  const auto queries = queries_for(file, *file.model, workspace.selection());
  const Rgb own_color = queries[queries.size() - 2].value_or(PartQuery{}).color.value_or(white);
  QStringList words;
  for (const std::optional<PartQuery>& query : queries)
    words.append(query ? to_qt(printable(part_text(*query))) : "Everything");
  const auto chosen = std::make_shared<int>(0);
  form.choice("Applies to", words,
              {[=] { return *chosen; },
               [=, &form](int index) {
                 *chosen = index;
                 form.refresh();
               }});
  const auto finish = [=](const Shot& shot) { return finish_of(shot, queries[*chosen]); };
  const auto changing = [=](auto change) {
    return [=](Shot& shot, const auto& value) {
      Restyling next = finish(shot);
      change(next, value);
      if (next.preset != scene::Preset::printed) next.layer_height.reset();
      set_finish(shot, next);
    };
  };
  form.choice(
      "Finish", words_after("As it comes", preset_words),
      bind<int>(
          workspace, "Finish",
          [=](const Shot& shot) { return index_after_first(preset_words, finish(shot).preset); },
          changing([](Restyling& next, int index) {
            next.preset = value_after_first(preset_words, index);
          })));
  form.color("Paint", false, 0.05,
             bind<Rgb>(
                 workspace, "Paint",
                 [=](const Shot& shot) { return finish(shot).new_color.value_or(own_color); },
                 changing([](Restyling& next, Rgb color) { next.new_color = min(white, color); })));
  form.number("Layers (mm)", {1e-3, 100, 0.05},
              bind<double>(
                  workspace, "Layers",
                  [=](const Shot& shot) {
                    return finish(shot).layer_height.value_or(Restyling::usual_layer_height);
                  },
                  changing([](Restyling& next, double height) {
                    next.preset = scene::Preset::printed;
                    next.layer_height = height;
                  })));
  form.button("Hide", [=, &workspace] {
    const PartQuery query = queries[*chosen].value_or(PartQuery{.name = "*"});
    workspace.edit_shot("Hide", [&](Shot& shot) { shot.hidden.push_back(query); });
    workspace.end_gesture();
  });
  form.button("Focus Here", [&workspace] {
    if (workspace.selection_bounds().is_empty()) return;
    workspace.edit_shot("Focus",
                        [&](Shot& shot) { shot.focus = workspace.selection_bounds().center(); });
    workspace.end_gesture();
  });
}

}  // namespace lancer::viewer

#include "base/text.h"
#include "inspect/names.h"
#include "live/material_binding.h"
#include "panels/sections.h"
#include "panels/texture_section.h"
#include "scene/kinds.h"
#include "scene/validate.h"
#include "theme.h"

namespace lancer::viewer {
namespace {

using scene::Description;
using scene::Material;
using scene::MaterialParameter;
using scene::ParameterGroup;
using Unit = scene::ParameterRange::Unit;

void add_sharing(Form& form, Workspace& workspace, const live::MaterialBinding& binding) {
  const live::ObjectPath path = workspace.selection();
  if (!binding.owner || (binding.owner == path.back() && binding.owner_count == 1)) return;
  const Description& description = workspace.description();
  const inspect::Named owner{binding.owner, std::string(kind_name(description, binding.owner)),
                             description.objects[binding.owner].name};
  form.note(to_qt(binding.owner_count > 1
                      ? "Shared by " + counted(binding.owner_count, "object") + "."
                      : "Comes from " + title(owner) + "."));
  form.button("Give it a copy of its own", [&workspace, path] {
    workspace.edit("Copy material",
                   [&](Description& edited) { live::give_own_material(edited, path); });
    workspace.end_gesture();
  });
}

/// A haze that a fair share of light gets through, across the whole scene.
Rgb thin_haze(const Workspace& workspace) {
  return grey(static_cast<float>(0.005 / length_step(workspace)));
}

void add_model(Form& form, const Workspace& workspace, const Fields<Material>& fields,
               Id<Material> id) {
  static constexpr std::array models{MaterialModel::lab, MaterialModel::surface,
                                     MaterialModel::coated, MaterialModel::volume};
  QStringList words{"Phong", "Metal and roughness", "Varnished"};
  if (!is_on_open_surface(workspace.description(), id)) words.append("Volume");
  const auto choose = [&workspace](Material& material, int index) {
    material.model = models.at(index);
    if (material.model != MaterialModel::volume) return true;
    material = {.absorption = material.absorption,
                .model = MaterialModel::volume,
                .scattering =
                    is_black(material.scattering) ? 20 * thin_haze(workspace) : material.scattering,
                .phase_asymmetry = material.phase_asymmetry,
                .density_map = material.density_map};
    return true;
  };
  form.choice("Model", words,
              fields.bind<int>(
                  "Model",
                  [](const Material& material) {
                    return std::ranges::find(models, material.model) - models.begin();
                  },
                  choose));
}

void add_parameter(Form& form, const Workspace& workspace, const Fields<Material>& fields,
                   const MaterialParameter& parameter, MaterialModel model) {
  const QString label = to_qt(std::string(parameter.label_for(model)));
  const auto [low, high, wording, plain_step, unit] = parameter.range;
  double step = plain_step;
  if (unit == Unit::length) step = length_step(workspace) / 10;
  if (unit == Unit::per_length) step = 0.001 / length_step(workspace);
  const auto get = [&parameter](const Material& material) { return parameter.get(material); };
  const auto set = [&parameter](Material& material, Rgb value) {
    parameter.set(material, value);
    return true;
  };
  if (parameter.is_color()) {
    fields.color(label, fields.bind<Rgb>(label, get, set), step);
    return;
  }
  const double scale = unit == Unit::radians ? degrees(1) : 1;
  form.number(label, {low, high, step},
              fields.bind<double>(
                  label, [=](const Material& material) { return scale * get(material).r; },
                  [=](Material& material, double value) {
                    return set(material, grey(static_cast<float>(value / scale)));
                  }));
}

/// A mix takes the rest from its parts.
bool is_shown(const Material& material, const auto& row) {
  return row.models.contains(material.model) &&
         (!material.mix.first || row.group == ParameterGroup::relief ||
          row.name.starts_with("emission"));
}

void add_rows(Form& form, Workspace& workspace, const MaterialPlace& place) {
  const Fields<Material> fields = place.fields(form, workspace);
  const Material material = place.read(workspace.description());
  for (size_t index = 0; index < scene::parameter_group_labels.size(); ++index) {
    const auto group = static_cast<ParameterGroup>(index);
    bool needs_title = group != ParameterGroup::base && material.model != MaterialModel::volume;
    const auto begins = [&](const auto& row) {
      if (row.group != group || !is_shown(material, row)) return false;
      if (std::exchange(needs_title, false))
        form.fold(to_qt(std::string(scene::parameter_group_labels[index])),
                  has_group(material, group));
      return true;
    };
    for (const MaterialParameter& parameter : scene::material_parameters()) {
      if (begins(parameter)) add_parameter(form, workspace, fields, parameter, material.model);
    }
    for (const scene::MapSlot& slot : scene::map_slots()) {
      if (begins(slot)) add_texture(form, workspace, place, slot);
    }
  }
}

}  // namespace

void add_material(Form& form, Workspace& workspace) {
  const live::ObjectPath path = workspace.selection();
  const MaterialPlace place{
      [=](const Description& scene) {
        return scene.materials[live::place(scene, path).finish.front];
      },
      [=](Description& scene, const Material& material) {
        Id<Material> id = live::place(scene, path).finish.front;
        if (id == Description::default_material) id = live::give_own_material(scene, path);
        scene.materials[id] = material;
      },
      mean_scale(live::place(workspace.description(), path).world_from_object)};
  const Fields<Material> fields = place.fields(form, workspace);
  const live::MaterialBinding binding = live::material_binding(workspace.description(), path);
  const Material material = place.read(workspace.description());
  form.heading("Material");
  add_sharing(form, workspace, binding);
  if (material.mix.first) {
    form.note("A mix of two materials, which only the file can change.");
    form.number("Share of the second", {0, 1, 0.05},
                fields.bind<double>(
                    "Mix", [](const Material& whole) { return whole.mix.amount; },
                    [](Material& whole, double share) {
                      whole.mix.amount = static_cast<float>(share);
                      return true;
                    }));
  } else if (material.model != MaterialModel::conductor) {
    add_model(form, workspace, fields, binding.material);
  }
  add_rows(form, workspace, place);
}

void add_atmosphere(Form& form, Workspace& workspace) {
  const Fields<Description> whole(
      form, workspace, std::identity{},
      [](Description& scene, const Description& next) { scene = next; });
  form.heading("Atmosphere");
  form.flag("Scatters light",
            whole.bind<bool>(
                "Atmosphere", [](const Description& scene) { return scene.atmosphere.medium; },
                [&workspace](Description& scene, bool is_on) {
                  scene.atmosphere.medium =
                      is_on ? scene.materials.add({.model = MaterialModel::volume,
                                                   .scattering = thin_haze(workspace)})
                            : Id<Material>{};
                  return true;
                }));
  if (!workspace.description().atmosphere.medium) return;
  add_rows(form, workspace,
           {[](const Description& scene) {
              return scene.atmosphere.medium ? scene.materials[scene.atmosphere.medium]
                                             : Material{};
            },
            [](Description& scene, const Material& medium) {
              if (scene.atmosphere.medium) scene.materials[scene.atmosphere.medium] = medium;
            }});
}

std::vector<int> material_outline(const Description& scene, Id<Material> id) {
  if (!id) return {};
  const Material& material = scene.materials[id];
  std::vector<int> outline{static_cast<int>(material.model), material.mix.first ? 1 : 0};
  for (const scene::MapSlot& slot : scene::map_slots()) {
    const Id<scene::TextureMap> map = slot.get(material);
    outline.push_back(map ? static_cast<int>(scene.texture_maps[map].pattern) : -1);
  }
  return outline;
}

}  // namespace lancer::viewer

#include "panels/sections.h"

#include "base/text.h"
#include "inspect/names.h"
#include "live/material_binding.h"
#include "math/placement.h"
#include "overlay/light_handles.h"
#include "panels/fields.h"
#include "scene/kinds.h"
#include "theme.h"

namespace lancer::viewer {
namespace {

using scene::Description;
using scene::Material;

constexpr double tiny = 1 / limits::magnitude;
constexpr NumberRange share{0, 1, 0.05};

/// A round number near a fiftieth of the scene.
double length_step(const Workspace& workspace) {
  return std::pow(10, std::round(std::log10(handle_reach(workspace) / 20)));
}

NumberRange lengths(const Workspace& workspace, double low = -limits::magnitude) {
  return {low, limits::magnitude, length_step(workspace)};
}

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

}  // namespace

void add_placement(Form& form, Workspace& workspace) {
  const scene::ObjectId id = workspace.selection().back();
  const Fields<Placement> fields(
      form, workspace,
      [=](const Description& scene) { return decompose(scene.objects[id].parent_from_object); },
      [=](Description& scene, const Placement& placement) {
        scene.objects[id].parent_from_object = placement.map();
      });
  form.vector("Position", lengths(workspace), fields.bind<Vec3>("Position", &Placement::position));
  form.vector(
      "Rotation", {-360, 360, 5},
      fields.bind<Vec3>(
          "Rotation",
          [](const Placement& placement) { return degrees(1) * euler_angles(placement.turn); },
          [](Placement& placement, Vec3 angles) {
            placement.turn = euler_rotation(radians(1) * angles);
            return true;
          }));
  form.vector("Scale", {-1e6, 1e6, 0.1},
              fields.bind<Vec3>("Scale", std::mem_fn(&Placement::scale),
                                [](Placement& placement, Vec3 scale) {
                                  placement.scale = scale;
                                  return min_component(abs(scale)) > 1e-6;
                                }));
}

void add_material(Form& form, Workspace& workspace) {
  const live::ObjectPath path = workspace.selection();
  const Fields<Material> fields(
      form, workspace,
      [=](const Description& scene) {
        return scene.materials[live::place(scene, path).finish.front];
      },
      [=](Description& scene, const Material& material) {
        Id<Material> id = live::place(scene, path).finish.front;
        if (id == Description::default_material) id = live::give_own_material(scene, path);
        scene.materials[id] = material;
      });
  const live::MaterialBinding binding = live::material_binding(workspace.description(), path);
  const MaterialModel model = workspace.description().materials[binding.material].model;
  const bool is_lab = model == MaterialModel::lab;
  form.heading("Material");
  add_sharing(form, workspace, binding);
  if (is_lab || model == MaterialModel::surface)
    form.choice("Model", {"Phong", "Metal and roughness"},
                fields.bind<int>("Model", &Material::model));
  fields.color(is_lab ? "Diffuse" : "Base colour", &Material::diffuse);
  if (is_lab) {
    fields.color("Specular", &Material::specular);
    fields.number("Exponent", &Material::exponent, {0, 1e6, 2});
    fields.color("Mirror", &Material::mirror);
  } else {
    fields.number("Metallic", &Material::metallic, share);
    fields.number("Roughness", &Material::roughness, share);
  }
  fields.color("Transparent", &Material::transparent);
  fields.number("Index", &Material::refraction_index, {0.01, 100, 0.05});
  fields.color("Absorption", &Material::absorption);
  fields.color("Emission", &Material::emission);
}

void add_light(Form& form, Workspace& workspace, Id<scene::Light> id) {
  using scene::Light;
  const Fields<Light> fields(
      form, workspace, [=](const Description& scene) { return scene.lights[id]; },
      [=](Description& scene, const Light& light) { scene.lights[id] = light; });
  const auto any_but_zero = [&](const QString& label, Vec3 Light::* member) {
    return fields.bind<Vec3>(label, std::mem_fn(member), [=](Light& light, Vec3 value) {
      light.*member = value;
      return length(value) > tiny;
    });
  };
  const Light light = workspace.description().lights[id];
  fields.color("Colour", &Light::color);
  if (light.has_position()) {
    form.vector("Position", lengths(workspace), fields.bind<Vec3>("Position", &Light::position));
    fields.number("Radius", &Light::radius, lengths(workspace, 0));
    form.vector("Attenuation", {0, limits::magnitude, 0.05},
                any_but_zero("Attenuation", &Light::attenuation));
  }
  if (light.has_direction())
    form.vector("Direction", {}, any_but_zero("Direction", &Light::direction));
  if (light.kind != scene::LightKind::spot) return;
  form.number("Cutoff", {0, 180, 1},
              fields.bind<double>(
                  "Cutoff", [](const Light& spot) { return degrees(spot.cutoff); },
                  [](Light& spot, double angle) {
                    spot.cutoff = radians(angle);
                    spot.soft_edge = std::min(spot.soft_edge, spot.cutoff);
                    return true;
                  }));
  fields.number("Exponent", &Light::spot_exponent, {0, 1e6, 1});
}

void add_surroundings(Form& form, Workspace& workspace) {
  using scene::Fog;
  using scene::LightModel;
  const Fields<Description> whole(
      form, workspace, std::identity{},
      [](Description& scene, const Description& next) { scene = next; });
  whole.color("Background", &Description::background);

  const Fields<Fog> fog(form, workspace, std::mem_fn(&Description::fog),
                        [](Description& scene, const Fog& next) { scene.fog = next; });
  const auto choose_fog = [&workspace](Fog& next, int kind) {
    // The format's own numbers would hide most scenes entirely.
    if (next == Fog{}) {
      const double reach =
          10 * length_step(workspace) * std::ceil(handle_reach(workspace) / length_step(workspace));
      next = {FogKind::off, grey(0.7F), 0, reach, 1 / reach};
    }
    next.kind = static_cast<FogKind>(kind);
    return true;
  };
  const auto linear_end = [&](const QString& label, double Fog::* member) {
    form.number(label, lengths(workspace),
                fog.bind<double>(label, std::mem_fn(member), [=](Fog& next, double value) {
                  next.*member = value;
                  return next.start < next.end;
                }));
  };
  form.heading("Fog");
  form.choice("Fog", {"None", "Linear", "Exponential", "Exponential squared"},
              fog.bind<int>("Fog", std::mem_fn(&Fog::kind), choose_fog));
  const FogKind kind = workspace.description().fog.kind;
  if (kind != FogKind::off) fog.color("Fog colour", &Fog::color);
  if (kind == FogKind::linear) {
    linear_end("Start", &Fog::start);
    linear_end("End", &Fog::end);
  } else if (kind != FogKind::off) {
    fog.number("Density", &Fog::density, {0, limits::magnitude, 0.001 / length_step(workspace)});
  }

  const Fields<LightModel> model(
      form, workspace, std::mem_fn(&Description::light_model),
      [](Description& scene, LightModel next) { scene.light_model = next; });
  form.heading("Light model");
  form.flag("Local viewer", model.bind<bool>("Local viewer", &LightModel::local_viewer));
  form.flag("Two-sided", model.bind<bool>("Two-sided", &LightModel::two_sided));
}

}  // namespace lancer::viewer

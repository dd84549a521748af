#include "panels/sections.h"

#include "math/placement.h"
#include "overlay/light_handles.h"
#include "panels/fields.h"

namespace lancer::viewer {
namespace {

using scene::Description;

constexpr double tiny = 1 / limits::magnitude;

}  // namespace

double length_step(const Workspace& workspace) {
  return std::pow(10, std::round(std::log10(handle_reach(workspace) / 20)));
}

NumberRange lengths(const Workspace& workspace, double low) {
  return {low, limits::magnitude, length_step(workspace)};
}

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
  form.number(
      "Shutter", {0, limits::frame, 0.1},
      whole.bind<double>(
          "Shutter", [](const Description& scene) { return scene.defaults.shutter.value_or(0); },
          [](Description& scene, double frames) {
            scene.defaults.shutter = frames;
            return true;
          }));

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

  add_atmosphere(form, workspace);

  const Fields<LightModel> model(
      form, workspace, std::mem_fn(&Description::light_model),
      [](Description& scene, LightModel next) { scene.light_model = next; });
  form.heading("Light model");
  form.flag("Local viewer", model.bind<bool>("Local viewer", &LightModel::local_viewer));
  form.flag("Two-sided", model.bind<bool>("Two-sided", &LightModel::two_sided));
}

}  // namespace lancer::viewer

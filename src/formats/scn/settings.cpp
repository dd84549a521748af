#include "formats/scn/settings.h"

#include "formats/scn/materials.h"
#include "formats/shot/setup.h"

namespace lancer::scn {
namespace {

void read_fog(Element& element, scene::Description& description, Assets& /*assets*/) {
  const std::optional<double> start = element.number("start");
  const std::optional<double> end = element.number("end");
  const std::optional<double> density = element.number("density", not_negative);
  const FogKind kind =
      element.choice("type", fog_kinds).value_or(start || end ? FogKind::linear : FogKind::exp);
  const std::optional<double> first =
      element.number("val1", kind == FogKind::linear ? any_number : not_negative);
  const std::optional<double> second = element.number("val2");

  scene::Fog fog{.kind = kind};
  element.child("Color", [&](Element& child) { fog.color = child.color(not_negative); });
  if (kind == FogKind::linear) {
    fog.start = start.value_or(first.value_or(fog.start));
    fog.end = end.value_or(second.value_or(fog.end));
    if (fog.end <= fog.start) element.error("a linear fog's end must be further than its start");
  } else {
    fog.density = density.value_or(first.value_or(fog.density));
  }
  description.fog = fog;
}

void read_light_model(Element& element, scene::Description& description, Assets& /*assets*/) {
  description.light_model = {.local_viewer = element.flag("localViewer").value_or(true),
                             .two_sided = element.flag("twoSided").value_or(true)};
}

void read_background(Element& element, scene::Description& description, Assets& /*assets*/) {
  description.background = element.color(not_negative);
}

void read_render_defaults(Element& element, scene::Description& description, Assets& /*assets*/) {
  description.defaults = {.mode = element.choice("mode", modes),
                          .samples = element.integer("samples", 1, limits::samples),
                          .depth = element.integer("depth", 0, limits::depth),
                          .filter = element.choice("filter", filters),
                          .tone = element.choice("viewTransform", tones),
                          .shutter = element.number("shutter", shutters)};
  description.is_lab_scene = !element.flag("srgb").value_or(false);
  description.precision = std::max(
      description.precision, element.number("precision", {0, 1e-3, "from 0 to 0.001"}).value_or(0));
}

void read_studio(Element& element, scene::Description& description, Assets& assets) {
  description.studio_up = {0, 0, 1};
  element.child("Up",
                [&](Element& child) { description.studio_up = normalize(child.direction()); });
  description.lights_join_studio = element.flag("withLights").value_or(false);
  read_setup(element, description.shot);
  if (!element.text("file")) return;
  if (const auto image = assets.bitmap(element)) description.chosen_sky = scene::metered(image);
}

}  // namespace

std::span<const SettingReader> setting_readers() {
  static constexpr std::array<SettingReader, 6> readers{{{"Fog", read_fog},
                                                         {"Medium", read_atmosphere},
                                                         {"LightModel", read_light_model},
                                                         {"BackgroundColor", read_background},
                                                         {"Render", read_render_defaults},
                                                         {"Studio", read_studio}}};
  return readers;
}

}  // namespace lancer::scn

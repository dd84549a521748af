#include <fmt/format.h>

#include "formats/scn/contents.h"

namespace lancer::scn {
namespace {

using scene::LightKind;

Vec3 read_attenuation(Element& element) {
  const Vec3 terms{element.number("constant", not_negative).value_or(1),
                   element.number("linear", not_negative).value_or(0),
                   element.number("quadratic", not_negative).value_or(0)};
  if (terms == Vec3{})
    element.error("the light is divided by these terms, so they cannot all be 0");
  return terms;
}

template <LightKind kind>
scene::Content read_light(Element& element, ObjectDraft& draft) {
  scene::Light light{.kind = kind};
  element.child("Color", [&](Element& child) { light.color = child.color(not_negative); });
  if (light.has_direction()) {
    if (!element.child("Direction", [&](Element& child) { light.direction = child.direction(); })) {
      element.error(fmt::format("{} needs a Direction, the way its light travels", element.tag()));
    }
  }
  if (light.has_position()) {
    element.child("Position", [&](Element& child) { light.position = child.vector(); });
    element.child("Attenuation",
                  [&](Element& child) { light.attenuation = read_attenuation(child); });
    light.radius = element.number("radius", not_negative).value_or(0);
    light.sampling = element.integer("sampling", 1, limits::sampling);
  }
  if (kind == LightKind::environment) {
    light.color = element.number("intensity", not_negative).value_or(1) * light.color;
    if (element.text("file")) light.image = draft.assets.bitmap(element);
  }
  if (kind == LightKind::spot) {
    constexpr Range half_angles{0, pi + 1e-4, "from 0 to 180deg"};
    light.cutoff = std::min(pi, element.angle("cutoff", half_angles).value_or(light.cutoff));
    light.soft_edge = std::min(light.cutoff, element.angle("softEdge", half_angles).value_or(0));
    light.has_quartic_edge = element.flag("quarticEdge").value_or(false);
    light.spot_exponent = element.number("exponent", not_negative).value_or(0);
  }
  return draft.description.lights.add(light);
}

}  // namespace

std::span<const ContentReader> light_readers() {
  static constexpr std::array<ContentReader, 5> readers{
      {{"AmbientLight", read_light<LightKind::ambient>},
       {"DirectionalLight", read_light<LightKind::directional>},
       {"PointLight", read_light<LightKind::point>},
       {"SpotLight", read_light<LightKind::spot>},
       {"EnvironmentLight", read_light<LightKind::environment>}}};
  return readers;
}

}  // namespace lancer::scn

#include "formats/shot/setup.h"

#include "formats/shot/style.h"
#include "scene/apply_shot.h"

namespace lancer::scn {

void read_setup(Element& element, scene::Shot& shot) {
  constexpr Range elevations{-pi / 2 - 1e-4, pi / 2 + 1e-4, "from -90deg to 90deg"};
  constexpr Range zooms{1 / limits::zoom, limits::zoom, "from 0.001 to 1000"};
  constexpr Range blurs{0, limits::blur, "from 0 to 20"};
  constexpr Range stops{-limits::stops, limits::stops, "from -64 to 64"};
  scene::Framing& framing = shot.framing;
  element.child("Orbit", [&](Element& orbit) {
    framing.orbit = {orbit.angle("azimuth").value_or(0),
                     orbit.angle("elevation", elevations).value_or(0)};
    orbit.child("Shift", [&](Element& shift) { framing.shift = shift.vector(); });
  });
  framing.zoom = element.number("zoom", zooms);
  framing.is_orthographic = element.flag("orthographic").value_or(false);
  element.child("Focus", [&](Element& focus) { shot.focus = focus.vector(); });
  shot.blur = element.number("blur", blurs);
  shot.lighting = element.choice("lighting", rig_words);
  shot.light_angle = element.angle("lightAngle");
  shot.backdrop = parsed(element, "backdrop", parse_color);
  shot.exposure = element.number("exposure", stops).value_or(0);
}

void write_setup(ElementWriter element, const scene::Shot& shot) {
  const auto put = [&](std::string_view name, const auto& value, auto text_of) {
    value ? element.set(name, text_of(*value)) : element.unset(name);
  };
  const auto in_degrees = [](double angle) { return fmt::format("{:.9g}deg", degrees(angle)); };
  const auto plainly = [](auto value) { return value; };
  const auto unless_zero = [](auto value) { return value ? std::optional(value) : std::nullopt; };
  const scene::Framing& framing = shot.framing;
  put("zoom", framing.zoom, plainly);
  put("orthographic", unless_zero(framing.is_orthographic), plainly);
  put("blur", shot.blur, plainly);
  put("lighting", shot.lighting, [](scene::LightRig rig) { return word_for(rig_words, rig); });
  put("lightAngle", shot.light_angle, in_degrees);
  put("backdrop", shot.backdrop, scene::color_text);
  put("exposure", unless_zero(shot.exposure), plainly);
  for (const char* name : {"Orbit", "Focus"}) element.remove(name);
  if (framing.orbit) {
    const ElementWriter orbit = element.add("Orbit");
    orbit.set("azimuth", in_degrees(framing.orbit->azimuth));
    orbit.set("elevation", in_degrees(framing.orbit->elevation));
    if (framing.shift != Vec3{}) orbit.add("Shift").set(framing.shift);
  }
  if (shot.focus) element.add("Focus").set(*shot.focus);
}

}  // namespace lancer::scn

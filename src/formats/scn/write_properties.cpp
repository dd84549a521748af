#include "formats/scn/write_properties.h"

#include "formats/scn/settings.h"
#include "math/placement.h"

namespace lancer::scn {
namespace {

/// What taking a map apart leaves in place of a 0 or a 1.
constexpr double dust = 1e-14;

}  // namespace

void write_frame(ElementWriter frame, const Affine& map) {
  const Placement placement = decompose(map);
  const Quaternion turn = quaternion_of(placement.turn);
  for (const char* name : {"position", "rotation", "orientation", "scale", "shear"})
    frame.remove(name);
  frame.add("position").set(placement.position);
  if (length(turn.v) > dust) {
    const ElementWriter orientation = frame.add("orientation");
    orientation.set("q0", turn.v.x);
    orientation.set("q1", turn.v.y);
    orientation.set("q2", turn.v.z);
    orientation.set("q3", turn.w);
  }
  if (length(placement.scale - splat(1)) > dust) frame.add("scale").set(placement.scale);
  if (length(placement.shear) > dust) {
    const ElementWriter shear = frame.add("shear");
    shear.set("xy", placement.shear.x);
    shear.set("xz", placement.shear.y);
    shear.set("yz", placement.shear.z);
  }
}

void write_light(ElementWriter element, const scene::Light& light, const scene::Light& before) {
  if (light.color != before.color) {
    element.child("Color").set(light.color);
    if (light.kind == scene::LightKind::environment) element.unset("intensity");
  }
  if (light.has_direction() && (light.direction != before.direction || !element.find("Direction")))
    element.child("Direction").set(light.direction);
  if (!light.has_position()) return;
  if (light.position != before.position) element.child("Position").set(light.position);
  if (light.radius != before.radius) element.set("radius", light.radius);
  if (light.sampling && light.sampling != before.sampling) element.set("sampling", *light.sampling);
  if (light.attenuation != before.attenuation) {
    const ElementWriter attenuation = element.child("Attenuation");
    attenuation.set("constant", light.attenuation.x);
    attenuation.set("linear", light.attenuation.y);
    attenuation.set("quadratic", light.attenuation.z);
  }
  if (light.cutoff != before.cutoff)
    element.set("cutoff", fmt::format("{:.15g}deg", degrees(light.cutoff)));
  if (light.soft_edge != before.soft_edge) element.set("softEdge", light.soft_edge);
  if (light.has_quartic_edge != before.has_quartic_edge)
    element.set("quarticEdge", light.has_quartic_edge);
  if (light.spot_exponent != before.spot_exponent) element.set("exponent", light.spot_exponent);
}

void write_fog(ElementWriter scene, const scene::Fog& fog) {
  if (fog.kind == FogKind::off) {
    scene.remove("Fog");
    return;
  }

  const ElementWriter element = scene.child("Fog");
  for (const char* name : {"val1", "val2", "start", "end", "density"}) element.unset(name);
  element.set("type", word_for(fog_kinds, fog.kind));
  if (fog.kind == FogKind::linear) {
    element.set("start", fog.start);
    element.set("end", fog.end);
  } else {
    element.set("density", fog.density);
  }
  element.child("Color").set(fog.color);
}

void write_light_model(ElementWriter scene, scene::LightModel model) {
  const ElementWriter element = scene.child("LightModel");
  element.set("localViewer", model.local_viewer);
  element.set("twoSided", model.two_sided);
}

void write_background(ElementWriter scene, Rgb color) {
  (scene.find("BackgroundColor").empty() ? scene : scene.child("BackgroundColor")).set(color);
}

}  // namespace lancer::scn

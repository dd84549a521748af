#include "formats/mitsuba/emitters.h"

namespace lancer::mitsuba {
namespace {

using scene::Light;
using scene::LightKind;

Light read_delta_light(const Plugin& emitter, Textures& textures) {
  const Affine frame = emitter.to_world();
  const bool is_directional = emitter.type() == "directional";
  const Rgb color = textures.constant(emitter, is_directional ? "irradiance" : "intensity", 1,
                                      ColorUse::emission);
  const Vec3 direction = emitter.vector("direction", frame.z);
  if (length(direction) == 0) emitter.reject("direction", "longer than 0");
  // Our lights give a white surface their colour, which takes π times that irradiance.
  return {.kind = is_directional ? LightKind::directional : LightKind::point,
          .color = (1 / pi) * color,
          .position = emitter.vector("position", frame.origin),
          .direction = normalize(direction),
          .attenuation = {0, 0, 1}};
}

Light read_spot(const Plugin& emitter, Textures& textures) {
  Light light = read_delta_light(emitter, textures);
  light.kind = LightKind::spot;
  const double cutoff = std::min(180.0, emitter.size("cutoff_angle", 20));
  light.cutoff = radians(cutoff);
  light.soft_edge = radians(std::max(0.0, cutoff - emitter.size("beam_width", 0.75 * cutoff)));
  if (light.soft_edge > 0) emitter.approximate("one that fades by smoothstep, not linearly");
  return light;
}

}  // namespace

std::optional<scene::Object> read_emitter(const Plugin& emitter, Textures& textures,
                                          scene::Description& description) {
  const std::string_view type = emitter.type();
  Light light{.kind = LightKind::environment};
  Affine frame;
  if (type == "point" || type == "directional") {
    light = read_delta_light(emitter, textures);
  } else if (type == "spot") {
    light = read_spot(emitter, textures);
  } else if (type == "constant") {
    light.color = textures.constant(emitter, "radiance", 1, ColorUse::emission);
  } else if (type == "envmap") {
    const Id<scene::Texture> image = textures.load(emitter);
    light.image = description.textures[image].image->bitmap();
    light.color = emitter.size("scale", 1) * white;
    // Mitsuba's image has +Y at its top and +Z in its middle, where ours has +Z and +X.
    frame = emitter.to_world() * Affine{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}, {}};
  } else {
    emitter.leave_out();
    return std::nullopt;
  }
  emitter.nested("medium");  // Where a light is tells what is around it.
  emitter.ignore({"sampling_weight", "mis_compensation", "cache"});
  return scene::Object{description.lights.add(light), frame};
}

}  // namespace lancer::mitsuba

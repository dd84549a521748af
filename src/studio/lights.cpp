#include "studio/lights.h"

#include "studio/framing.h"
#include "studio/rigs.h"

namespace lancer::studio {
namespace {

using scene::Backdrop;
using scene::Light;
using scene::Lighting;
using scene::LightKind;
using scene::View;

/// For a scene that has no light: key, fill, rim and ambient lights, arranged around the view.
std::vector<Light> plain_lights(const View& view) {
  const auto from = [&](Vec3 in_camera_space, Rgb color) {
    return Light{.kind = LightKind::directional,
                 .color = color,
                 .direction = -normalize(view.world_from_camera.vector(in_camera_space))};
  };
  return {from({-0.5, 0.65, 0.6}, {0.78F, 0.76F, 0.72F}),
          from({0.8, 0.05, 0.6}, {0.22F, 0.24F, 0.27F}),
          from({0.3, 0.8, -0.5}, grey(0.15F)),
          {.kind = LightKind::ambient, .color = grey(0.2F)}};
}

bool is_environment(const Light& light) { return light.kind == LightKind::environment; }

Basis turned(const Basis& frame, double angle) {
  const Affine turn = rotation(frame.z, angle);
  return {turn.vector(frame.x), turn.vector(frame.y), frame.z};
}

void add_rig(const Rig& rig, const Basis& room, scene::Mode mode, std::vector<Light>& lights) {
  const Vec3 to_key = room.to_world(rig.to_key());
  lights.push_back(
      {.kind = LightKind::environment, .image = rig.room.image, .is_room = true, .frame = room});
  if (mode == scene::Mode::classic) {
    lights.push_back(
        {.kind = LightKind::directional, .color = rig.key_color, .direction = -to_key});
  } else {
    lights.push_back({.kind = LightKind::environment,
                      .color = (1 / square(std::sin(rig.key_radius))) * rig.key_color,
                      .disc_radius = rig.key_radius,
                      .frame = basis_around(to_key)});
  }
}

/// What a white surface at the subject would show if it faced each light.
double brightness_at(const Bounds& subject, std::span<const Light> lights) {
  if (subject.is_empty()) return 0;
  double brightness = 0;
  for (const Light& light : lights) {
    const double d = std::max(length(light.position - subject.center()), subject.diagonal() / 2);
    brightness += max_component(light.color) /
                  (light.has_position() ? dot(light.attenuation, {1, d, d * d}) : 1);
  }
  return brightness;
}

/// Dims a model's own lights, which may be in candela, to an accent on the studio's `level`.
/// Returns the gain for both together.
float blend_own_lights(double level, const Bounds& subject, std::vector<Light>& own) {
  constexpr double accent = 0.6, share_of_exposure = 0.4;
  const double brightness = brightness_at(subject, own);
  const double kept = std::min(brightness, accent * level);
  for (Light& light : own) light.color = (brightness > kept ? kept / brightness : 1) * light.color;
  return static_cast<float>(1 / (level + share_of_exposure * kept));
}

/// For a model that is lit by only its own lights, and perhaps by a sky of this `level`.
float metered_gain(double level, double own) {
  constexpr double too_bright = 16, white_level = 1.5;
  if (level > 0) return static_cast<float>(1 / (level + own / white_level));
  return own > too_bright ? static_cast<float>(white_level / own) : 1;
}

/// `light` is what a white backdrop shows, before the gain.
void set_backdrop(Rgb color, Tone tone, Rgb light, Lighting& lighting) {
  const float whitest = lighting.backdrop == Backdrop::floor ? 0.85F : 1;
  const Rgb wanted = light_shown_as({tone, lighting.metered_gain}, color);
  const Rgb lit = max(light, grey(1e-6F / lighting.metered_gain));
  const Rgb albedo{wanted.r / lit.r, wanted.g / lit.g, wanted.b / lit.b};
  const float excess = max_component(albedo) / whitest;
  lighting.backdrop_albedo = (1 / std::max(1.0F, excess)) * albedo;
  if (excess > 1) lighting.painted_backdrop = color;
}

Rgb sunlight_on(Vec3 up, std::span<const Light> lights) {
  Rgb sum;
  for (const Light& light : lights) {
    if (light.kind == LightKind::directional)
      sum += std::max(0.0, -dot(light.direction, up)) * light.color;
  }
  return sum;
}

}  // namespace

bool is_in_studio(const scene::Description& scene, const scene::Stage& stage, bool no_studio) {
  return scene.studio_up && !no_studio &&
         (stage.lights.empty() || scene.lights_join_studio || scene.shot.lighting);
}

Lighting choose_lighting(const scene::Description& scene, const scene::Stage& stage,
                         const View& view, const Bounds& subject, const LightingOptions& options) {
  const scene::Shot& shot = scene.shot;
  const std::optional<scene::MeteredSky>& sky = scene.chosen_sky;
  const bool is_model = scene.studio_up.has_value();
  const bool has_floor = is_in_studio(scene, stage, options.no_studio);
  const bool has_rig = shot.lighting ? !options.no_studio : has_floor && !sky;
  const bool has_sky = sky && !has_rig;
  const Rig& rig = rig_of(shot.lighting.value_or(scene::LightRig::studio));
  const double angle = shot.light_angle.value_or(0);
  const Vec3 up = normalize(
      options.up.value_or(scene.studio_up.value_or(view.camera.up.value_or(Vec3{0, 0, 1}))));

  Lighting lighting{stage.lights, Backdrop::none, up, rig.floor};
  if (has_sky || has_rig) std::erase_if(lighting.lights, is_environment);
  const double sky_level = has_sky ? sky->level : 0;
  if (has_floor) {
    lighting.metered_gain =
        blend_own_lights(sky_level > 0 ? sky_level : 1, subject, lighting.lights);
  } else if (is_model) {
    lighting.metered_gain = metered_gain(sky_level, brightness_at(subject, lighting.lights));
  }

  // Seen from below, the room is upside down.
  if (has_rig && dot(view.world_from_camera.z, up) < -0.5) lighting.up = -up;
  Rgb on_floor = sunlight_on(lighting.up, lighting.lights);
  if (has_rig) {
    const Vec3 top = lighting.up;
    const Vec3 across = view.world_from_camera.x;
    const Vec3 right = normalize_or(across - dot(across, top) * top, floor_plan(top).x);
    add_rig(rig, turned({cross(right, top), right, top}, angle), options.mode, lighting.lights);
    on_floor += rig.on_floor();
    lighting.backdrop = Backdrop::floor;
  } else if (has_sky) {
    lighting.lights.push_back({.kind = LightKind::environment,
                               .image = sky->image,
                               .frame = turned(floor_plan(up), angle)});
    on_floor += sky->on_floor;
  } else if (!options.no_studio && is_model && std::ranges::none_of(stage.lights, is_environment)) {
    lighting.backdrop = Backdrop::plain;
  } else if (!options.no_studio && stage.lights.empty() && !stage.has_emitter) {
    lighting.lights = plain_lights(view);
  }

  if (shot.backdrop) {
    lighting.backdrop = has_floor ? Backdrop::floor : Backdrop::plain;
    const Tone tone =
        scene.uses_srgb(options.mode) ? scene.defaults.tone.value_or(Tone::srgb) : Tone::linear;
    set_backdrop(*shot.backdrop, tone, has_floor ? on_floor : grey(1 / lighting.metered_gain),
                 lighting);
  }
  return lighting;
}

}  // namespace lancer::studio

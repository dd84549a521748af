#include "studio/lights.h"

#include "studio/floor.h"

namespace lancer::studio {
namespace {

using scene::Backdrop;
using scene::Light;
using scene::LightKind;
using scene::View;

/// 1 within `half_width` of `center`, and 0 from `edge` further out.
double patch(double x, double center, double half_width, double edge) {
  const double t = std::clamp((half_width + edge - std::abs(x - center)) / edge, 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

/// In degrees; the azimuth is 0 behind the viewer and 90 to their right. All the contrast is low
/// down, where it lights the floor least: the floor then has little noise, and is soon done.
double room_brightness(double azimuth, double elevation) {
  constexpr double ceiling = 0.43;
  if (elevation < 0) return 0.7;
  const double low = patch(elevation, 0, 16, 26);
  const auto panel = [&](double center, double half_width) {
    return patch(azimuth, center, half_width, 5) * patch(elevation, 16, 10, 4);
  };
  const double walls = 0.16 + 0.14 * patch(azimuth, 0, 40, 60);
  return std::lerp(ceiling, walls, low) + 0.9 * panel(70, 14) + 0.9 * panel(-135, 8) +
         0.6 * panel(150, 6) + 0.5 * panel(-12, 9);
}

const std::shared_ptr<const Bitmap>& room_image() {
  static const std::shared_ptr<const Bitmap> image = [] {
    constexpr int width = 256, height = 128;
    auto bitmap = std::make_shared<Bitmap>(Bitmap{.size = {width, height}, .high_range = true});
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const auto level = static_cast<float>(
            room_brightness(180 - 360 * (x + 0.5) / width, 90 - 180 * (y + 0.5) / height));
        bitmap->floats.insert(bitmap->floats.end(), {0.975F * level, level, 1.04F * level, 1});
      }
    }
    return bitmap;
  }();
  return image;
}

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

/// For a model: a large softbox over the viewer's left shoulder, in a room with a white ceiling and
/// a few dark and bright panels for metal and glass to show. They light the floor evenly.
std::vector<Light> soft_lights(const View& view, Vec3 top, scene::Mode mode) {
  constexpr double softbox_radius = radians(17);
  constexpr Rgb key_color{0.78F, 0.76F, 0.73F};
  const Affine& camera = view.world_from_camera;

  const Vec3 right = normalize_or(camera.x - dot(camera.x, top) * top, floor_plan(top).x);
  const Basis room{cross(right, top), right, top};  // Its +X is towards the viewer.
  const Vec3 to_key = normalize(room.to_world({0.3, -0.55, 0.78}));
  const Light sky{
      .kind = LightKind::environment, .image = room_image(), .is_even = true, .frame = room};
  if (mode == scene::Mode::classic)
    return {sky, {.kind = LightKind::directional, .color = key_color, .direction = -to_key}};
  return {sky,
          {.kind = LightKind::environment,
           .color = (1 / square(std::sin(softbox_radius))) * key_color,
           .disc_radius = softbox_radius,
           .frame = basis_around(to_key)}};
}

float metered_gain(const scene::Stage& stage, const Bounds& subject) {
  constexpr double too_bright = 16;
  if (subject.is_empty()) return 1;
  double brightness = 0;
  for (const Light& light : stage.lights) {
    const double d = std::max(length(light.position - subject.center()), subject.diagonal() / 2);
    brightness += max_component(light.color) /
                  (light.has_position() ? dot(light.attenuation, {1, d, d * d}) : 1);
  }
  return brightness > too_bright ? static_cast<float>(1.5 / brightness) : 1;
}

}  // namespace

scene::Lighting choose_lighting(const scene::Description& scene, const scene::Stage& stage,
                                const View& view, const Bounds& subject,
                                const LightingOptions& options) {
  const bool is_model = scene.studio_up.has_value();
  const Vec3 up = normalize(
      options.up.value_or(scene.studio_up.value_or(view.camera.up.value_or(Vec3{0, 0, 1}))));
  scene::Lighting lighting{stage.lights, Backdrop::none, up, floor_material.diffuse,
                           is_model ? metered_gain(stage, subject) : 1};
  const auto is_environment = [](const Light& light) {
    return light.kind == LightKind::environment;
  };
  if (scene.chosen_sky) {
    std::erase_if(lighting.lights, is_environment);
    lighting.lights.push_back(
        {.kind = LightKind::environment, .image = scene.chosen_sky, .frame = floor_plan(up)});
  } else if (options.no_studio) {
    return lighting;
  } else if (is_model && stage.lights.empty()) {
    // Seen from below, the room is upside down.
    const Vec3 top = dot(view.world_from_camera.z, up) < -0.5 ? -up : up;
    lighting = {soft_lights(view, top, options.mode), Backdrop::floor, top, floor_material.diffuse};
  } else if (is_model && std::ranges::none_of(stage.lights, is_environment)) {
    lighting.backdrop = Backdrop::plain;
  } else if (stage.lights.empty() && !stage.has_emitter) {
    lighting.lights = plain_lights(view);
  }
  return lighting;
}

}  // namespace lancer::studio

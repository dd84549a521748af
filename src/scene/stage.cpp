#include "scene/stage.h"

#include "base/error.h"
#include "scene/studio.h"

namespace lancer::scene {
namespace {

/// A scale moves a camera and resizes its lens with the scene, but does not distort its picture.
View place(Camera camera, const Affine& frame) {
  const double scale = mean_scale(frame);
  camera.aperture *= scale;
  camera.near *= scale;
  for (auto* size :
       {&camera.focus_distance, &camera.orthographic_height, &camera.target_distance}) {
    if (*size) **size *= scale;
  }
  const Vec3 back = normalize(frame.z);
  const Vec3 right = normalize(cross(frame.y, back));
  const double handedness = determinant(frame) < 0 ? -1 : 1;
  return {camera, {handedness * right, cross(back, right), back, frame.origin}};
}

Light place(Light light, const Affine& frame) {
  light.position = frame.point(light.position);
  light.direction = normalize(frame.vector(light.direction));
  light.frame = {normalize(frame.x), normalize(frame.y), normalize(frame.z)};
  light.radius *= mean_scale(frame);
  return light;
}

float metered_gain(const Stage& stage, const Bounds& subject) {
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

Vec3 target_of(const View& view, const Bounds& subject) {
  const Affine& frame = view.world_from_camera;
  const double to_subject = dot(frame.origin - subject.center(), frame.z);
  const double distance =
      view.camera.target_distance.value_or(to_subject > 0 ? to_subject : subject.diagonal());
  return frame.point({0, 0, -distance});
}

Stage find_stage(const Description& scene) {
  Stage stage;
  traverse(scene, placed_root(scene), [&](const Placed& placed, const Object& object) {
    if (const auto* light = std::get_if<Id<Light>>(&object.content)) {
      stage.lights.push_back(place(scene.lights[*light], placed.world_from_object));
      stage.light_objects.push_back(placed);
    } else if (const auto* camera = std::get_if<Id<Camera>>(&object.content)) {
      stage.view = place(scene.cameras[*camera], placed.world_from_object);
    } else if (!std::holds_alternative<Group>(object.content)) {
      stage.has_emitter |= scene.emits(placed.finish);
    }
    return true;
  });
  return stage;
}

Bounds viewpoint_bounds(const std::optional<View>& own, const ViewOverrides& overrides) {
  if (!own || overrides.side) return overrides.eye ? merge({}, *overrides.eye) : Bounds{};
  const ImageSize size = overrides.size.value_or(own->camera.size);
  const double film_diagonal = own->camera.orthographic_height.value_or(0) *
                               std::hypot(own->camera.pixel_aspect * size.width, size.height) /
                               std::min(size.width, size.height);
  Camera lens = own->camera;
  lens.size = size;
  lens.field_of_view = overrides.field_of_view.value_or(lens.field_of_view);
  const double to_near_corner =
      lens.near * (1 + lens.pixel_size() * std::hypot(size.width, size.height) / 2);
  return grow(merge({}, overrides.eye.value_or(own->world_from_camera.origin)),
              (film_diagonal + own->camera.aperture) / 2 + to_near_corner);
}

View choose_view(const std::optional<View>& own, const ViewOverrides& overrides,
                 const Subject& subject) {
  Camera camera = own ? own->camera : Camera{};
  camera.size = overrides.size.value_or(camera.size);
  const bool is_framed = !own || overrides.side;
  if (is_framed) camera = {.size = camera.size, .sampling = camera.sampling, .up = camera.up};
  if (is_framed && subject.is_model && !overrides.eye) camera.field_of_view = studio_field_of_view;
  if (overrides.field_of_view) {
    camera.field_of_view = *overrides.field_of_view;
    camera.orthographic_height.reset();
    camera.spans_shorter_side = false;
  }
  const Vec3 up = normalize(overrides.up.value_or(camera.up.value_or(subject.up)));
  if (subject.is_model) camera.up = up;
  if (is_framed && overrides.orthographic) camera.orthographic_height = 1;
  const bool is_placed = overrides.eye && overrides.target;
  View base{camera, own ? own->world_from_camera : Affine{}};
  if (is_framed && !is_placed) base = frame_whole(camera, subject, up, overrides.side);
  const auto finished = [&](View view) {
    if (overrides.orthographic && (is_placed || !view.camera.orthographic_height)) {
      view.camera.orthographic_height =
          2 * std::tan(view.camera.field_of_view / 2) *
          length(target_of(view, subject.bounds) - view.world_from_camera.origin);
    }
    return view;
  };
  if (!overrides.eye && !overrides.target && (is_framed || !overrides.up)) return finished(base);

  camera = base.camera;
  const Vec3 eye = overrides.eye.value_or(base.world_from_camera.origin);
  const Vec3 target = overrides.target.value_or(target_of(base, subject.bounds));
  if (eye == target) throw Error("the eye is at the target, so there is no direction to look in");
  camera.target_distance = length(target - eye);
  if (overrides.eye) camera.near = 0;
  camera.up = up;
  if (overrides.target) camera.shift = {};  // A target belongs in the middle of the picture.
  // A left-handed scene must not be mirrored by moving its camera.
  const double handedness = determinant(base.world_from_camera) < 0 ? -1 : 1;
  return finished({camera, look_at(eye, target, up) * scaling({handedness, 1, 1})});
}

Lighting choose_lighting(const Description& scene, const Stage& stage, const View& view,
                         const Bounds& subject, const LightingOptions& options) {
  const bool is_model = scene.studio_up.has_value();
  const Vec3 up = normalize(
      options.up.value_or(scene.studio_up.value_or(view.camera.up.value_or(Vec3{0, 0, 1}))));
  Lighting lighting{stage.lights, Backdrop::none, up, is_model ? metered_gain(stage, subject) : 1};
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
    lighting = {soft_lights(view, top, options.mode), Backdrop::floor, top};
  } else if (is_model && std::ranges::none_of(stage.lights, is_environment)) {
    lighting.backdrop = Backdrop::plain;
  } else if (stage.lights.empty() && !stage.has_emitter) {
    lighting.lights = plain_lights(view);
  }
  return lighting;
}

}  // namespace lancer::scene

#include "scene/stage.h"

#include "base/error.h"
#include "scene/studio.h"

namespace lancer::scene {
namespace {

/// A scale moves a camera and resizes its lens with the scene, but does not distort its picture.
View place(Camera camera, const Affine& frame) {
  const double scale = mean_scale(frame);
  camera.aperture *= scale;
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
  if (!own) return overrides.eye ? merge({}, *overrides.eye) : Bounds{};
  const ImageSize size = overrides.size.value_or(own->camera.size);
  const double film_diagonal = own->camera.orthographic_height.value_or(0) *
                               std::hypot(size.width, size.height) /
                               std::min(size.width, size.height);
  return grow(merge({}, overrides.eye.value_or(own->world_from_camera.origin)),
              (film_diagonal + own->camera.aperture) / 2);
}

View choose_view(const std::optional<View>& own, const ViewOverrides& overrides,
                 const Bounds& subject) {
  const Bounds framed = subject.is_empty() ? Bounds{splat(-1), splat(1)} : subject;
  Camera camera = own ? own->camera : Camera{};
  camera.size = overrides.size.value_or(camera.size);
  if (overrides.field_of_view) {
    camera.field_of_view = *overrides.field_of_view;
    camera.orthographic_height.reset();
    camera.spans_shorter_side = false;
  }
  const Vec3 up = overrides.up.value_or(camera.up.value_or(Vec3{0, 0, 1}));
  const View base = own ? View{camera, own->world_from_camera} : frame_whole(camera, framed, up);
  if (!overrides.eye && !overrides.target && !overrides.up) return base;

  const Vec3 eye = overrides.eye.value_or(base.world_from_camera.origin);
  const Vec3 target = overrides.target.value_or(target_of(base, framed));
  if (eye == target) throw Error("the eye is at the target, so there is no direction to look in");
  camera.target_distance = length(target - eye);
  camera.up = up;
  // A left-handed scene must not be mirrored by moving its camera.
  const double handedness = determinant(base.world_from_camera) < 0 ? -1 : 1;
  return {camera, look_at(eye, target, up) * scaling({handedness, 1, 1})};
}

std::vector<Light> choose_lights(const Stage& stage, const View& view) {
  return stage.lights.empty() && !stage.has_emitter ? studio_lights(view) : stage.lights;
}

}  // namespace lancer::scene

#include "scene/stage.h"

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

}  // namespace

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

}  // namespace lancer::scene

#include "live/shot_of_view.h"

#include "base/limits.h"
#include "job/staging.h"

namespace lancer::live {
namespace {

/// Of the largest picture of this shape that fits in the camera's.
double height_within(const scene::Camera& camera, ImageSize shape) {
  return camera.pixel_size() *
         std::min(1.0 * camera.size.height, 1.0 * camera.size.width * shape.height / shape.width);
}

}  // namespace

scene::Shot shot_of_view(scene::Description model, const scene::View& view,
                         const scene::View& own_view) {
  const Vec3 up = normalize(view.camera.up.value_or(model.studio_up.value_or(Vec3{0, 0, 1})));
  const scene::Orbit orbit = studio::orbit_of(view, up);
  scene::Shot& shot = model.shot;
  scene::Framing& framing = shot.framing;
  framing = {.orbit = orbit, .is_orthographic = view.camera.orthographic_height.has_value()};
  if (up != model.studio_up) framing.up = up;

  const scene::View framed = job::stage_scene({}, model, {}, nullptr).own_view;
  const Affine& frame = framed.world_from_camera;
  framing.shift = frame.transposed(view.world_from_camera.origin - frame.origin) /
                  framed.camera.target_distance.value_or(1);
  const ImageSize shape = framed.camera.size;
  const double zoom = height_within(framed.camera, shape) / height_within(view.camera, shape);
  if (std::abs(zoom - 1) > 1e-6) framing.zoom = std::clamp(zoom, 1 / limits::zoom, limits::zoom);

  // An environment does not follow the camera.
  const double turn = studio::orbit_of(own_view, up).azimuth - orbit.azimuth;
  if (std::abs(turn) > 1e-9 && (shot.lighting || !model.chosen_sky))
    shot.light_angle = std::remainder(shot.light_angle.value_or(0) + turn, 2 * pi);
  return shot;
}

}  // namespace lancer::live

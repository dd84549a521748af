#include "studio/view.h"

#include "base/error.h"

namespace lancer::studio {

using scene::Camera;
using scene::View;

namespace {

/// With the lens, so that the camera never ends up inside the subject.
View zoomed(View view, double zoom) {
  if (zoom == 1) return view;
  Camera& camera = view.camera;
  if (camera.orthographic_height) *camera.orthographic_height /= zoom;
  camera.field_of_view = 2 * std::atan(std::tan(camera.field_of_view / 2) / zoom);
  return view;
}

}  // namespace

ViewOverrides with_framing(ViewOverrides overrides, const scene::Framing& framing) {
  if (framing.orbit && !overrides.side) {
    // Just short of the poles, where the azimuth would be lost.
    const double elevation = std::clamp(framing.orbit->elevation, 1e-5 - pi / 2, pi / 2 - 1e-5);
    const double azimuth = framing.orbit->azimuth;
    overrides.side = {std::sin(azimuth) * std::cos(elevation),
                      -std::cos(azimuth) * std::cos(elevation), std::sin(elevation)};
    overrides.shift = framing.shift;
  }
  if (!overrides.up) overrides.up = framing.up;
  overrides.orthographic |= framing.is_orthographic;
  overrides.zoom = framing.zoom.value_or(1);
  return overrides;
}

scene::Orbit orbit_of(const View& view, Vec3 up) {
  const Basis plan = floor_plan(up);
  const Vec3 right = plan.to_local(view.world_from_camera.x);
  return {std::atan2(right.y, right.x),
          std::asin(std::clamp(dot(view.world_from_camera.z, up), -1.0, 1.0))};
}

View focused(View view, const scene::Shot& shot) {
  // Of the height that is in view. It is about f/8 for a subject the size of a hand.
  constexpr double usual_aperture = 0.08;
  if (!shot.focus && !shot.blur) return view;
  Camera& camera = view.camera;
  const Affine& frame = view.world_from_camera;
  const double distance = shot.focus
                              ? dot(frame.origin - *shot.focus, frame.z)
                              : camera.focus_distance.value_or(camera.target_distance.value_or(0));
  if (distance <= 0) return view;
  const double height =
      camera.pixel_size() * camera.size.height * (camera.orthographic_height ? 1 : distance);
  camera.focus_distance = distance;
  camera.aperture = shot.blur.value_or(1) * usual_aperture * height;
  return view;
}

Vec3 target_of(const View& view, const Bounds& subject) {
  const Affine& frame = view.world_from_camera;
  const double to_subject = dot(frame.origin - subject.center(), frame.z);
  const double distance =
      view.camera.target_distance.value_or(to_subject > 0 ? to_subject : subject.diagonal());
  return frame.point({0, 0, -distance});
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
  if (is_framed && !is_placed) {
    base = frame_whole(camera, subject, up, overrides.side);
    const double distance = base.camera.target_distance.value_or(1);
    base.world_from_camera.origin = base.world_from_camera.point(distance * overrides.shift);
    base.camera.target_distance = distance * std::max(1e-3, 1 + overrides.shift.z);
  }
  const auto finished = [&](View view) {
    if (overrides.orthographic && (is_placed || !view.camera.orthographic_height)) {
      view.camera.orthographic_height =
          2 * std::tan(view.camera.field_of_view / 2) *
          length(target_of(view, subject.bounds) - view.world_from_camera.origin);
    }
    return zoomed(view, overrides.zoom);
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

View turned(View view, const Bounds& subject, double angle) {
  const Vec3 pivot = target_of(view, subject_in(subject).bounds);
  view.world_from_camera = translation(pivot) *
                           rotation(view.camera.up.value_or(Vec3{0, 0, 1}), -angle) *
                           translation(-pivot) * view.world_from_camera;
  return view;
}

}  // namespace lancer::studio

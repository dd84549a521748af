#include "live/navigation.h"

#include "base/limits.h"
#include "compile/appearance.h"
#include "studio/view.h"

namespace lancer::live {

using scene::View;

View with_pivot(View view, const Bounds& subject) {
  const Vec3 pivot =
      studio::target_of(view, subject.is_empty() ? Bounds{splat(-1), splat(1)} : subject);
  if (!view.camera.target_distance)
    view.camera.target_distance = length(pivot - view.world_from_camera.origin);
  return view;
}

double pivot_distance(const View& view) { return view.camera.target_distance.value_or(1); }

View orbited(View view, double right, double up) {
  Affine& frame = view.world_from_camera;
  const Vec3 pivot = frame.point({0, 0, -pivot_distance(view)});
  const Vec3 axis = normalize(view.camera.up.value_or(Vec3{0, 0, 1}));
  // It stops at the poles, past which the world would be upside down.
  const double elevation = std::atan2(dot(frame.z, axis), dot(frame.y, axis));
  if (std::abs(elevation) <= pi / 2 + 1e-6)
    up = std::clamp(elevation + up, -pi / 2, pi / 2) - elevation;
  const double handedness = determinant(frame) < 0 ? -1 : 1;
  frame = translation(pivot) * rotation(axis, handedness * right) *
          rotation(frame.x, -handedness * up) * translation(-pivot) * frame;
  return view;
}

View panned(View view, Vec2 shift) {
  const double width = Projection(view).pixel_width(pivot_distance(view));
  Affine& frame = view.world_from_camera;
  frame.origin = frame.point({-width * view.camera.pixel_aspect * shift.x, width * shift.y, 0});
  return view;
}

View zoomed(View view, double factor, Vec2 pixel) {
  Vec3& eye = view.world_from_camera.origin;
  const double distance = factor * pivot_distance(view);
  if (distance < 1e-9 * max_magnitude(eye) + 1 / limits::magnitude || distance > limits::magnitude)
    return view;
  const Vec3 fixed = Projection(view).point(pixel, pivot_distance(view));
  if (std::optional<double>& height = view.camera.orthographic_height) {
    // Going forward would magnify nothing, and would cut off what is near.
    const Vec3 back = view.world_from_camera.z;
    eye = eye + (1 - factor) * (fixed - eye - dot(fixed - eye, back) * back);
    *height *= factor;
  } else {
    eye = fixed + factor * (eye - fixed);
    view.camera.target_distance = distance;
  }
  return view;
}

View framing(View view, const Bounds& subject) {
  if (subject.is_empty()) return view;
  constexpr double filled_share = 0.85;
  scene::Camera& camera = view.camera;
  Affine& frame = view.world_from_camera;
  const Vec2 reach = (filled_share * camera.pixel_size() / 2) *
                     Vec2{camera.pixel_aspect * camera.size.width, 1.0 * camera.size.height};
  double distance = camera.orthographic_height ? subject.diagonal() : 0;
  double growth = 0;
  for (unsigned corner = 0; corner < 8; ++corner) {
    const Vec3 p = frame.transposed(subject.corner(corner) - subject.center());
    const double needed = std::max(std::abs(p.x) / reach.x, std::abs(p.y) / reach.y);
    growth = std::max(growth, needed);
    if (!camera.orthographic_height) distance = std::max(distance, p.z + needed);
  }
  if (growth == 0) return view;
  if (camera.orthographic_height) *camera.orthographic_height *= growth;
  camera.target_distance = distance;
  camera.shift = {};
  frame.origin = subject.center() + distance * frame.z;
  return view;
}

View fitted(View view, ImageSize size) {
  scene::Camera& camera = view.camera;
  const double height =
      camera.pixel_size() * size.height *
      std::max(1.0 * camera.size.width / size.width, 1.0 * camera.size.height / size.height);
  if (camera.orthographic_height) {
    camera.orthographic_height = height;
  } else {
    camera.field_of_view = 2 * std::atan(height / 2);
  }
  camera.spans_shorter_side = false;
  camera.size = size;
  return view;
}

Projection::Projection(const View& view) : camera_(compile::compile_camera(view)) {
  camera_.lens_radius = 0;
}

Vec2 Projection::pixel(Vec3 point) const {
  const Vec3 local = camera_.axes.to_local(point - camera_.position);
  const Vec2 across =
      (1 / pixel_width(-local.z)) * (Vec2{local.x, local.y} + local.z * camera_.shift);
  return camera_.center + Vec2{across.x / camera_.pixel_aspect, -across.y};
}

Vec3 Projection::point(Vec2 pixel, double at_depth) const {
  const Vec2 across = pixel_width(at_depth) * (pixel - camera_.center);
  const Vec2 local = Vec2{camera_.pixel_aspect * across.x, -across.y} + at_depth * camera_.shift;
  return camera_.position + camera_.axes.to_world({local.x, local.y, -at_depth});
}

}  // namespace lancer::live

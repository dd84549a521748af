#pragma once

#include "kernel/camera.h"
#include "math/bounds.h"
#include "scene/camera.h"

// Moving a camera about its pivot, which is `target_distance` in front of it.

namespace lancer::live {

/// Gives a view a pivot in the subject, unless it has one.
scene::View with_pivot(scene::View view, const Bounds& subject);
double pivot_distance(const scene::View& view);

/// In radians: to the right around the up axis, and upwards.
scene::View orbited(scene::View view, double right, double up);
/// In pixels of the view: the scene follows a pointer that moves by `shift`.
scene::View panned(scene::View view, Vec2 shift);
/// A `factor` under 1 goes nearer. What is under `pixel` at the pivot's depth stays there.
scene::View zoomed(scene::View view, double factor, Vec2 pixel);
/// From the same side, with all of `subject` in sight.
scene::View framing(scene::View view, const Bounds& subject);

/// The view for a window of this size, which shows at least what the view's own image does.
scene::View fitted(scene::View view, ImageSize size);

/// Between the world and the pixels of a view, through the centre of its lens.
class Projection {
 public:
  explicit Projection(const scene::View& view);

  Ray ray(Vec2 pixel) const { return camera_ray(camera_, pixel, {}); }
  /// How far a point is in front of the camera, along its axis.
  double depth(Vec3 point) const { return dot(camera_.position - point, camera_.axes.z); }
  /// The same along the ray that sees the point.
  double distance(Vec3 point) const {
    return camera_.is_orthographic ? depth(point) : length(point - camera_.position);
  }
  /// The width of a pixel at that depth.
  double pixel_width(double at_depth) const {
    return camera_.pixel_size * (camera_.is_orthographic ? 1 : at_depth);
  }
  /// For a point in front of the camera.
  Vec2 pixel(Vec3 point) const;
  Vec3 point(Vec2 pixel, double at_depth) const;

  const kernel::Camera& camera() const { return camera_; }

 private:
  kernel::Camera camera_;
};

}  // namespace lancer::live

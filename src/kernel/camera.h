#pragma once

#include <array>
#include <cstdint>

#include "math/lanes.h"
#include "math/random.h"
#include "math/ray.h"
#include "math/warp.h"

namespace lancer::kernel {

struct Camera {
  Vec3 position;
  Basis axes;         ///< It looks along -z, with y up.
  Vec2 center;        ///< Of the image, in pixels.
  double pixel_size;  ///< Its height at distance 1, or everywhere if orthographic.
  double pixel_aspect = 1;
  Vec2 shift;  ///< Of the image's centre from the axis, at distance 1.
  double lens_radius = 0;
  double focus_distance = 1;
  double near = 0;  ///< Rays start on this plane.
  bool is_orthographic = false;
};

/// How far a camera ray has come from the camera when it starts.
inline double distance_to_near_plane(const Camera& camera, Vec3 direction) {
  return camera.near > 0 ? camera.near / -dot(direction, camera.axes.z) : 0;
}

/// The ray through a point of the image, in pixels from its top left corner, and of the lens,
/// given as a point of the unit square.
template <class Real = double>
inline Ray3<Real> camera_ray(const Camera& camera, Vector2<Real> on_image, Vector2<Real> on_lens) {
  const Real x = (on_image.x - camera.center.x) * (Real(camera.pixel_size) * camera.pixel_aspect) +
                 camera.shift.x;
  const Real y = (camera.center.y - on_image.y) * camera.pixel_size + camera.shift.y;
  Ray3<Real> local =
      camera.is_orthographic ? Ray3<Real>{{x, y, 0}, {0, 0, -1}} : Ray3<Real>{{}, {x, y, -1}};
  if (is_positive(camera.lens_radius)) {
    const Vector3<Real> in_focus = local.at(camera.focus_distance);
    const Vector2<Real> shift = camera.lens_radius * uniform_disc(on_lens);
    local.origin += {shift.x, shift.y, 0};
    local.direction = (in_focus - local.origin) / camera.focus_distance;
  }
  local.origin = local.at(camera.near);
  const Basis3<Real> axes = cast<Real>(camera.axes);
  return {cast<Real>(camera.position) + axes.to_world(local.origin),
          normalize(axes.to_world(local.direction))};
}

/// A pixel filter, as the table that spreads even numbers over a pixel in proportion to its weight.
/// Every sample then counts equally, and for one pixel only.
struct PixelFilter {
  static constexpr int steps = 256;
  std::array<double, steps + 1> offsets{};

  /// From [0, 1) to pixels from the centre.
  template <class Real>
  Real offset(Real u) const {
    const auto step = IntOf<Real>(u * steps);
    const auto [low, high] = gather_pair(offsets.data(), step);
    return low + (u * steps - Real(step)) * (high - low);
  }
};

struct PixelSample {
  int x = 0, y = 0;
  uint32_t index = 0;
};

inline uint64_t pixel_key(uint64_t seed, const PixelSample& sample) {
  return hash(seed,
              uint64_t{static_cast<uint32_t>(sample.y)} << 32U | static_cast<uint32_t>(sample.x));
}

}  // namespace lancer::kernel

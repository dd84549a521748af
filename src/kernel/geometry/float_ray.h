#pragma once

#include "kernel/geometry/intersection.h"

namespace lancer::kernel {

/// Covers the rounding of a ray's distances to floats, and of its box tests.
inline constexpr float t_slack = 1 + 0x1p-20F;

/// How the distances of a ray in floats follow from the true ray's.
template <class Real>
struct FloatRayScale {
  Real start, speed;

  FloatOf<Real> to_float(Real t) const {
    const Real ahead = min((t - start) * speed, 1e30);
    return select(ahead < 0, FloatOf<Real>(-1), FloatOf<Real>(ahead) * t_slack);
  }
};

/// The floats start near the tree, so that a far origin costs them no precision. `speed` is the
/// length of the ray's direction. A device lays out the members of `rounded` as suits it.
template <class Real, class Rounded>
[[gnu::always_inline]] inline FloatRayScale<Real> round_to_floats(const Ray3<Real>& ray, Real speed,
                                                                  Real t_max,
                                                                  const BasicBall<Real>& bounds,
                                                                  const Vector3<Real>& zero,
                                                                  Rounded& rounded) {
  using Float = FloatOf<Real>;
  using Int = IntOf<Float>;
  const Real inv_speed = 1 / speed;
  const Vector3<Real> direction = inv_speed * ray.direction;
  const Real skipped = max(dot(bounds.center - ray.origin, direction) - bounds.radius, 0);
  const FloatRayScale<Real> scale{skipped * inv_speed, speed};
  rounded.origin = cast<Float>(ray.origin - zero + skipped * direction);
  rounded.t_max = scale.to_float(t_max);

  const Vector3<Float> d = cast<Float>(direction);
  // An inverse that is huge but finite keeps 0 × infinity out of the box tests.
  const auto inverse_of = [](Float x) { return 1 / select(abs(x) < 1e-18F, 1e-18F, x); };
  const Vector3<Float> inv =
      rounded.inv_direction = {inverse_of(d.x), inverse_of(d.y), inverse_of(d.z)};
  const Mask<Float> is_x = abs(d.x) >= max(abs(d.y), abs(d.z));
  const Mask<Float> is_y = abs(d.y) >= abs(d.z);
  rounded.axis = select(is_x, Int(0), select(is_y, Int(1), Int(2)));
  rounded.shear =
      select(is_x, inv.x * Vector2<Float>{d.y, d.z},
             select(is_y, inv.y * Vector2<Float>{d.z, d.x}, inv.z * Vector2<Float>{d.x, d.y}));
  return scale;
}

}  // namespace lancer::kernel

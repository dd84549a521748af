#pragma once

#include "kernel/integrator/path/state.h"

namespace lancer::kernel {

/// Starts sample `index` of a pixel, whose `pixel_key` is `key`, and returns its ray. The medium
/// that the ray starts in is left for the device to find.
template <class Float, class Observer, class Real = RealOf<Float>>
inline Ray3<Real> init_from_camera(const PathGlobals<Observer>& globals,
                                   Vector2<IntOf<Float>> pixel, UIntOf<Float> key,
                                   UIntOf<Float> index, PathState<Float>& path) {
  path = {.sampler = {key, reverse_bits(index)}, .max_branches = globals.guide.max_branches};
  const PixelFilter& filter = globals.settings.filter;
  const Camera& camera = globals.scene.camera;
  const Vector2<Real> u = path.sampler.template get_2d<Real>(Dimension::pixel);
  const Ray3<Real> ray = camera_ray<Real>(
      camera, {Real(pixel.x) + 0.5 + filter.offset(u.x), Real(pixel.y) + 0.5 + filter.offset(u.y)},
      is_positive(camera.lens_radius) ? path.sampler.template get_2d<Real>(Dimension::lens)
                                      : Vector2<Real>{});
  globals.observer.report(Mask<Float>(true), [&](auto& log, int i) {
    set_lane(path.id, i, log.ray(none, RayKind::camera, lane(ray, i), white));
  });
  return ray;
}

}  // namespace lancer::kernel

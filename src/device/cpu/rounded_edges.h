#pragma once

#include "device/cpu/tracer.h"
#include "kernel/geometry/rounded_edges.h"

namespace lancer::cpu {

/// Tilts the normals of the hits that are near an edge of a material that is rounded.
template <class Real>
[[gnu::noinline]] void round_edges(const Scene& scene, Tracer& tracer, Mask<Real> active,
                                   const Vector3<Real>& direction,
                                   BasicInteraction<Real>& surface) {
  const auto radius_at = [&](int i) {
    return scene.materials[lane(surface.material, i)].edge_radius;
  };
  const auto rounding_at = [&](int i) {
    return EdgeRounding(lane(surface.position, i), lane(surface.geometric_normal, i), radius_at(i));
  };
  RayBatch rays;
  for_each_lane(active, [&](int i) {
    if (radius_at(i) == 0) return;
    const EdgeRounding rounding = rounding_at(i);
    for (int k = 0; k < EdgeRounding::probes; ++k)
      rays.add(rounding.probe(k, lane(surface.ray_offset, i)), rounding.probe_length());
  });
  if (rays.count == 0) return;
  PerRay<Hit> hits;
  tracer.intersect(rays, hits);
  int ray = 0;
  for_each_lane(active, [&](int i) {
    if (radius_at(i) == 0) return;
    EdgeRounding rounding = rounding_at(i);
    for (int k = 0; k < EdgeRounding::probes; ++k, ++ray) {
      rounding.add_hit(scene, k, rays[ray], rays.t_max[ray], hits[ray], lane(surface.primitive, i),
                       lane(surface.is_front, i));
    }
    tilt_normals(surface, i, rounding.tilt(lane(direction, i)));
  });
}

}  // namespace lancer::cpu

#pragma once

#include <span>

#include "kernel/bsdf/make_bsdf.h"
#include "kernel/geometry/bvh.h"

// Paths from the camera cannot find a point, spot or directional light that is behind glass or in a
// mirror. Photons bring that light, and only that: each has had one or more sharp bounces and no
// other. Their radii shrink from pass to pass, so the average of the passes converges (Knaus and
// Zwicker, "Progressive Photon Mapping: A Probabilistic Approach", 2011).

namespace lancer::kernel {

struct Photon {
  Vec3 position;
  Vec3f normal, to_light;
  Rgb flux;
  float radius = 0;
  int bounces = 0;
};

struct PhotonMap {
  std::span<const Photon> photons;
  std::span<const BvhNode> nodes;
  Bvh tree;
};

/// The caustic light that a surface sends back, from photons of at most `max_bounces`.
/// Each one is also given to `report(photon, its share)`.
template <class Report>
Rgb gather(const PhotonMap& map, const SurfaceInteraction& surface, const Scatterer& scatterer,
           int max_bounces, Report report) {
  Rgb sum;
  for_each_overlap(map.tree, map.nodes, {surface.position, surface.position}, [&](uint32_t index) {
    const Photon& photon = map.photons[index];
    const Vec3 offset = photon.position - surface.position;
    const double nearness = 1 - length_squared(offset) / square(double{photon.radius});
    if (nearness <= 0 || photon.bounces > max_bounces) return;
    // A photon is a disc. One on a wall nearby, or on a shelf just above, is not on this surface.
    const double alignment = dot(widen(photon.normal), surface.geometric_normal);
    if ((scatterer.bsdf.glass_share > 0 ? std::abs(alignment) : alignment) < 0.7) return;
    if (std::abs(dot(offset, surface.geometric_normal)) >
        0.3 * length(offset) + 4 * surface.ray_offset)
      return;

    const Vec3 in = scatterer.frame.to_local(widen(photon.to_light));
    // The density of photons holds the true surface's cosine already.
    const double cosine = std::max(std::abs(dot(widen(photon.to_light), surface.geometric_normal)),
                                   std::abs(in.z) / 3);
    if (cosine == 0) return;
    const double kernel = 2 * nearness / (pi * square(double{photon.radius}));
    const Rgb share = (kernel / cosine * (in.z < 0 ? square(scatterer.eta) : 1)) * photon.flux *
                      scatterer.bsdf.evaluate(in).value;
    report(photon, share);
    sum += share;
  });
  return sum;
}

}  // namespace lancer::kernel

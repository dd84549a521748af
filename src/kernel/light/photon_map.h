#pragma once

#include <optional>
#include <span>

#include "kernel/bsdf/make_bsdf.h"
#include "kernel/geometry/bvh.h"
#include "kernel/light/thin_walls.h"
#include "kernel/medium/absorption.h"
#include "kernel/medium/phase_function.h"

// Paths from the camera seldom or never find a small light that is behind glass or in a
// mirror. Photons bring that light, and only that: each has had one or more delta bounces and no
// other. Their radii shrink from pass to pass, so the average of the passes converges (Knaus and
// Zwicker, "Progressive Photon Mapping: A Probabilistic Approach", 2011).

namespace lancer::kernel {

struct Photon {
  Vec3 position;
  Vec3f normal, to_light;  ///< In a medium the normal is zero.
  Rgb flux;
  float radius = 0;
  int bounces = 0;
};

/// A cone of one environment, in its own frame.
struct Sun {
  uint32_t environment = 0;
  Vec3f axis;
  float chord = 0;  ///< From the axis to the rim.
};

struct PhotonMap {
  std::span<const Photon> photons;
  std::span<const BvhNode> nodes;
  std::span<const Photon> volume_photons;
  /// The coarse ones are over a few wide photons, which stand for all where their shape cannot be
  /// seen.
  Bvh tree, coarse_tree, volume_tree, coarse_volume_tree;
  /// What sends photons, besides the lab's lights: a 1 for each emitter that does, unless none
  /// does.
  std::span<const uint32_t> emitters;
  std::span<const Sun> suns;
  ThinWalls walls;
};

struct PhotonQuery {
  Vec3 position, geometric_normal;
  double ray_offset = 0;
  int max_bounces = 0;
  bool transmits = false;
  bool is_seen = true;  ///< By the camera, or in something that keeps shapes.
};

/// From a point to where a photon meets the plane of its surface, if it counts there at all.
inline std::optional<Vec3> offset_on_surface(const Photon& photon, const PhotonQuery& at) {
  const Vec3 offset = photon.position - at.position;
  const double height = dot(offset, at.geometric_normal);
  const double alignment = dot(widen(photon.normal), at.geometric_normal);
  // A photon is a disc. One on a wall nearby, or on a shelf just above, is not on this surface.
  if ((at.transmits ? std::abs(alignment) : alignment) >= 0.7 &&
      std::abs(height) <= 0.3 * length(offset) + 4 * at.ray_offset)
    return offset;
  // A wall that faces the point cuts its surface short, which would leave the corner dark. So the
  // wall's photons go on to where they would have landed (Havran et al., "Ray Maps for Global
  // Illumination", 2005).
  const double cosine = dot(widen(photon.to_light), at.geometric_normal);
  if (height > 0 && height < photon.radius && cosine > 0 && dot(offset, widen(photon.normal)) < 0)
    return offset - (height / cosine) * widen(photon.to_light);
  return std::nullopt;
}

/// The caustic light that a surface sends back. `make_bsdf()` is only called if a photon is there.
/// Each photon is also given to `report(photon, its share)`.
template <class MakeBsdf, class Report>
Rgb gather_photons(const PhotonMap& map, const PhotonQuery& at, MakeBsdf make_bsdf, Report report) {
  Rgb sum;
  std::optional<Bsdf<float>> made;
  const Bvh& tree = at.is_seen ? map.tree : map.coarse_tree;
  for_each_overlap(tree, map.nodes, {at.position, at.position}, [&](uint32_t index) {
    const Photon& photon = map.photons[index];
    const std::optional<Vec3> offset = offset_on_surface(photon, at);
    if (!offset || photon.bounces > at.max_bounces) return;
    const double nearness = 1 - length_squared(*offset) / square(double{photon.radius});
    if (nearness <= 0) return;

    const Bsdf<float>& bsdf = made ? *made : made.emplace(make_bsdf());
    const float shading_cosine = dot(photon.to_light, bsdf.at.frame.z);
    // The density of photons holds the true surface's cosine already.
    const double cosine = max(std::abs(dot(widen(photon.to_light), at.geometric_normal)),
                              std::abs(shading_cosine) / 3);
    if (cosine == 0) return;
    const double kernel = 2 * nearness / (pi * square(double{photon.radius}));
    const Rgb share = (kernel / cosine * (shading_cosine < 0 ? square(bsdf.eta) : 1)) *
                      photon.flux * bsdf.eval(photon.to_light).value;
    report(photon, share);
    sum += share;
  });
  return sum;
}

struct BeamQuery {
  Ray ray;
  float length = 0;
  Rgb extinction;
  HenyeyGreenstein<float> phase;
  int max_bounces = 0;
  bool is_seen = true;  ///< By the camera, or in a mirror or through glass.
};

/// The caustic light that a medium sends along a ray (Jarosz et al., "The Beam Radiance Estimate
/// for Volumetric Photon Mapping", 2008).
inline Rgb gather_photons(const PhotonMap& map, const BeamQuery& along) {
  Rgb sum;
  for_each_along(
      along.is_seen ? map.volume_tree : map.coarse_volume_tree, map.nodes, along.ray, along.length,
      [&](uint32_t index) {
        const Photon& photon = map.volume_photons[index];
        const Vec3 offset = photon.position - along.ray.origin;
        const double t = dot(offset, along.ray.direction);
        const double radius_squared = square(double{photon.radius});
        const double nearness = 1 - (length_squared(offset) - t * t) / radius_squared;
        if (nearness <= 0 || t < 0 || t >= along.length || photon.bounces > along.max_bounces)
          return;
        const double kernel = 2 * nearness / (pi * radius_squared);
        sum += (kernel * along.phase.eval(narrow(along.ray.direction), photon.to_light)) *
               photon.flux * beer_lambert(along.extinction, static_cast<float>(t));
      });
  return sum;
}

}  // namespace lancer::kernel

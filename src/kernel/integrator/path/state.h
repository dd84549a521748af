#pragma once

#include "kernel/guiding/vertex.h"
#include "kernel/integrator/observer.h"
#include "kernel/integrator/path/result.h"
#include "kernel/integrator/path/settings.h"
#include "kernel/light/light_sampler.h"
#include "kernel/light/photon_map.h"
#include "kernel/sampler/sampler.h"

// Kajiya's path tracer, as stages that are each a function of one path:
//
//   init_from_camera → trace → shade_volume → shade_miss
//                        ↑          │       ↘ shade_surface
//                        └──────────┴──────────────┤
//                                             shadow rays → trace → shade_shadow, shade_probe
//
// No stage traces a ray or loops over paths. A device does that, and keeps their state in between.

namespace lancer::kernel {

struct PathFlag {
  static constexpr uint32_t from_camera = 1;  ///< It has met nothing, so chance has had no say.
  static constexpr uint32_t delta = 2;        ///< It has only met mirrors and glass.
  static constexpr uint32_t wants_denoiser_aovs = 4;
  static constexpr uint32_t behind_culled_face = 8;  ///< The camera looked through one.
  static constexpr uint32_t dispersed = 16;          ///< It has taken a wavelength.
  /// It has met a mirror or glass since it last scattered widely, as a photon would have.
  static constexpr uint32_t focused = 32;
};

/// What a path carries from one stage to the next, besides its ray.
template <class Float>
struct PathState {
  using UInt = UIntOf<Float>;

  Spectrum<Float> throughput = grey<Float>(1);
  Float eta_scale = 1;  ///< The part of `throughput` that refraction gives, and will take back.
  Sampler<UInt> sampler;
  UInt medium = none;
  UInt bounces = 0;
  UInt flags = PathFlag::from_camera | PathFlag::delta | PathFlag::wants_denoiser_aovs;
  UInt id = none;          ///< The observer's name for its ray, or in training for its last vertex.
  Float importance = 0;    ///< About one over its pixel's brightness, once the guide has told that.
  UInt max_branches = 1U;  ///< What it may yet be split into.

  // Where it last scattered widely, for multiple importance sampling.
  Float pdf = 0;     ///< 0 if no light sample could compete.
  Float passed = 0;  ///< How far behind the ray's origin it is, through cut-outs and thin glass.
  LightSampleContext<Float> context;
  /// Within what may be a thin wall: the direction and the `pdf` that it came with. Else 0.
  Vector3<Float> wall_entry;
  Float wall_pdf = 0;

  Mask<Float> is(uint32_t flag) const { return (flags & flag) != 0U; }
  void set(Mask<Float> where, uint32_t flag) { flags = select(where, flags | flag, flags); }
  void clear(Mask<Float> where, uint32_t flag) { flags = select(where, flags & ~flag, flags); }
};

/// The angle by which a path's ray has opened. It is far less than its lobe's, and blurs nothing
/// that could be seen, but lets light that only bounces off a texture read a coarse level.
template <class Float>
inline Float ray_spread(const PathState<Float>& path) {
  constexpr float widest = 1.0F / 32;
  return select(path.is(PathFlag::delta), 0, min(widest / sqrt(path.pdf), widest));
}

/// A path during one stage. Most stages add nothing to its pixel, so a device keeps the sum apart.
template <class Float>
struct Path : PathState<Float> {
  BasicPathResult<Float> result;  ///< What this stage adds.
};

/// What a light sample adds to its path's colour, for each unit of light that gets through.
template <class Real>
struct ShadowRay {
  Ray3<Real> ray;
  Real t_max;
  Real distance;  ///< To the sampled point.
  Spectrum<FloatOf<Real>> value;
  UIntOf<Real> medium;
  UIntOf<Real> light;   ///< If it is one of the lab's.
  UIntOf<Real> probed;  ///< An emitter whose radiance `shade_probe` has yet to find, or `none`.
  UIntOf<Real> spare_bounces;          ///< For the refractions of thin walls.
  uint32_t slot = RaySlot::scattered;  ///< Of the path's last vertex, for training.
};

/// What all paths share.
template <class Observer>
struct PathGlobals {
  const Scene& scene;
  const PathSettings& settings;
  const PhotonMap& caustics;
  const Guide& guide;
  Observer& observer;
};

/// The bounces that are left to light which the path would take with its next one.
template <class Float>
inline UIntOf<Float> spare_bounces(const PathSettings& settings, const PathState<Float>& path) {
  return static_cast<uint32_t>(settings.max_bounces - 1) - path.bounces;
}

/// Adds light that reaches the path's ray.
template <class Float, class Observer>
inline void add_light(const PathGlobals<Observer>& globals, Path<Float>& path, Mask<Float> active,
                      Term term, Spectrum<Float> radiance) {
  const Spectrum<Float> value = select(active, path.throughput * radiance, {});
  path.result.color += value;
  if (term == Term::caustic) {
    path.result.caustic += select(path.is(PathFlag::delta), average(value), 0);
  } else {
    path.result.seen += select(path.is(PathFlag::from_camera), value, {});
  }
  globals.observer.report(
      active, [&](auto& log, int i) { log.term(lane(path.id, i), term, none, lane(value, i)); });
}

/// Veach's power heuristic, in a form whose squares do not overflow.
template <class Float>
inline Float power_heuristic(Float chosen_pdf, Float other_pdf) {
  return 1 / (1 + square(other_pdf / chosen_pdf));
}

/// The weight of a light sample, where a scattered ray might have found the same light.
template <class Float>
inline Float sampled_weight(Strategy strategy, const LightSample<Float>& sample,
                            Float scattering_pdf) {
  if (strategy == Strategy::lights) return 1;
  return select(sample.can_be_hit,
                strategy == Strategy::both ? power_heuristic(sample.pdf, scattering_pdf) : 0, 1);
}

/// The weight of light that a scattered ray has found, and a light sample could have.
template <class Float>
inline Float scattered_weight(Strategy strategy, Float scattering_pdf, Float light_pdf) {
  if (strategy == Strategy::materials) return 1;
  return select(scattering_pdf > 0 && light_pdf > 0,
                strategy == Strategy::lights ? 0 : power_heuristic(scattering_pdf, light_pdf), 1);
}

}  // namespace lancer::kernel

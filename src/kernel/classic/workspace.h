#pragma once

#include "kernel/observer.h"
#include "kernel/shadows.h"

namespace lancer::kernel {

/// What a ray carries from the camera.
struct Branch {
  Rgb weight = white;      ///< What its colour is multiplied by on the way to the pixel.
  uint32_t medium = none;  ///< The material that it travels in.
  RayId id = 0;
  /// Its turns in the tree of rays, which keep its random numbers apart from its siblings'.
  uint32_t route = 0;
  uint16_t sample = 0;
  uint16_t depth = 0;  ///< Surfaces before it.
  bool mirrored = false;
};

struct WaitingRay {
  Ray ray;
  Branch branch;
};

/// A hit that is being lit.
struct Shade {
  Surface surface;
  Branch branch;
  Vec3 incoming;  ///< The direction of the ray.
  Vec3 lit_normal;
  Vec3 mirrored_view;  ///< R·V is the same as L·this, and this is the same for every light.
  Rgb diffuse, specular;
  float exponent = 1;
};

/// One light's term at one hit, waiting for its shadow rays.
struct LightTerm {
  int shade = 0;
  Vec3 to_light;
  double distance = 0;
  Rgb unshadowed;
  Rgb transmitted;  ///< The sum, over `rays`.
  uint32_t rays = 0;
  float least = 1, most = 0;  ///< Among the rays; they differ in a penumbra.
};

/// One thread's memory for classic mode.
struct ClassicWorkspace {
  PerRay<PixelSample> samples;
  PerRay<Rgb> colors;  ///< The result, for each sample.

  RayBatch rays;
  PerRay<Hit> hits;
  PerRay<Branch> branches;
  PerRay<Shade> shades;
  int shade_count = 0;

  PerRay<LightTerm> terms;
  ShadowBatch shadows;
  PerRay<int> shadow_terms;
  ClearWalk walk;

  /// Mirrored and refracted rays wait here. The newest go first, so each level of the tree leaves
  /// at most one batch behind.
  std::span<WaitingRay> waiting;
  size_t waiting_count = 0;

  static constexpr size_t waiting_needed(int depth) { return size_t{batch_size} * (depth + 2); }
};

}  // namespace lancer::kernel

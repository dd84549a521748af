#pragma once

#include "device/cpu/shadows.h"
#include "kernel/integrator/observer.h"

namespace lancer::cpu {

/// What a ray carries from the camera.
struct Branch {
  Rgb weight = white;      ///< What its colour is multiplied by on the way to the pixel.
  uint32_t medium = none;  ///< The material that it travels in.
  RayId id = 0;
  /// Its turns in the tree of rays, which keep its random numbers apart from its siblings'.
  uint32_t route = 0;
  uint16_t sample = 0;
  uint16_t depth = 0;      ///< Surfaces before it.
  uint8_t free_turns = 0;  ///< And those of a model's glass, which did not count.
  bool mirrored = false;
};

struct WaitingRay {
  Ray ray;
  Branch branch;
};

/// The hits that the lights are about to shine on.
struct LitPoints {
  Vec3PerRay position, normal;
  Vec3PerRay mirrored_view;  ///< R·V equals L·this, which is the same for every light.
  RgbPerRay diffuse, specular;
  PerRay<float> exponent;

  Vec3PerRay offset_origin;  ///< Where shadow rays start, just clear of the surface.
  PerRay<double> ray_offset;
  /// Of smooth-shaded triangles; otherwise zero.
  PerRay<Vec3> lift, geometric_normal;
  PerRay<int> ray;  ///< The index of the ray that hit, and of its branch.

  int count = 0;
  bool any_specular = false, any_lift = false;
};

/// One light at each of the lit points.
struct Lighting {
  Vec3PerRay to_light;
  PerRay<double> distance;
  PerRay<float> strength;  ///< Attenuation times the spot's factor; 0 behind the surface.
  RgbPerRay unshadowed, visible;
};

/// One thread's memory for classic mode.
struct ClassicWorkspace {
  PerRay<PixelSample> samples;
  PerRay<Rgb> colors;  ///< The result, for each sample.

  RayBatch rays;
  PerRay<Hit> hits;
  PerRay<Branch> branches;

  LitPoints points;
  Lighting lighting;
  RgbPerRay lit;  ///< For each point, the sum over the lights.
  ShadowBatch shadows;
  ClearWalk walk;

  /// Mirrored and refracted rays wait here, and the newest go first. If it fills up, the caller
  /// makes it larger and renders the batch again.
  std::span<WaitingRay> waiting;
  size_t waiting_count = 0;
  bool out_of_room = false;
};

}  // namespace lancer::cpu

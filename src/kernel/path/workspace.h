#pragma once

#include "kernel/observer.h"
#include "kernel/path/photon_map.h"
#include "kernel/path/result.h"
#include "kernel/path/settings.h"
#include "kernel/shadows.h"

namespace lancer::kernel {

/// What a ray carries from the camera.
struct Path {
  Rgb weight = white;
  float concentration = 1;  ///< The part of `weight` that refraction gives, and will take back.
  /// Where the ray was scattered, and how likely that was; 0 if no light sample could compete.
  Receiver origin;
  double pdf = 0;
  uint32_t medium = none;
  RayId id = 0;
  int bounces = 0;
  uint16_t sample = 0;
  bool is_sharp = true;  ///< It has only met mirrors and glass so far.
  bool wants_guides = true;
  bool is_behind_unseen_face = false;
  bool is_from_camera = true;  ///< It has met nothing at all, so chance has had no say in it.
};

/// The numbers for one step of each path.
struct StepNumbers {
  PerRay<uint32_t> key, reversed_index;
  PerRay<double> light_x, light_y, bsdf_x, bsdf_y, roulette, extra;
};

/// Most hits are on flat matte surfaces, whose formulas are short enough to run for several paths
/// at once. They wait here, at their ray's index; `weight` is black for all other rays.
struct MatteHits {
  Vec3PerRay departure, normal;
  RgbPerRay weight;  ///< The path's, times the surface's colour.
  PerRay<double> clearance;
  PerRay<int> rays;  ///< The indices that are in use.
  int count = 0;

  // One light sample for each.
  PerRay<LightChoice> choice;
  RgbPerRay radiance, value;
  PerRay<double> light_pdf;
  PerRay<double> competition;  ///< 1 if a scattered ray could find this light too, else 0.
  PerRay<double> cosine;
  PerRay<uint32_t> light;

  // The bounce.
  Vec3PerRay direction;
  PerRay<double> pdf;
};

/// A light sample that is waiting for its shadow ray.
struct PendingLight {
  Rgb value;
  RayId id = 0;
  uint32_t light = none;
  float reach = 0;
  uint16_t sample = 0;
};

/// One thread's memory for path mode.
struct PathWorkspace {
  PerRay<PixelSample> samples;
  PerRay<PathResult> results;

  RayBatch rays;
  PerRay<Hit> hits;
  PerRay<Path> paths;
  StepNumbers numbers;
  MatteHits matte;

  ShadowBatch shadows;
  PerRay<PendingLight> pending;
  ClearWalk walk;
  RayBatch probe;
  PerRay<Hit> probe_hits;
};

}  // namespace lancer::kernel

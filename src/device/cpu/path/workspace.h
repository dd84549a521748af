#pragma once

#include "device/cpu/path/environment_sampling.h"
#include "device/cpu/shadows.h"
#include "kernel/integrator/observer.h"
#include "kernel/integrator/path/result.h"
#include "kernel/integrator/path/settings.h"
#include "kernel/light/photon_map.h"

namespace lancer::cpu {

/// What a ray carries from the camera.
struct Path {
  Rgb weight = white;
  float concentration = 1;  ///< The part of `weight` that refraction gives, and will take back.
  /// Where the ray was scattered, and how likely that was; 0 if no light sample could compete.
  LightSampleContext origin;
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

/// The hits that lights shine on, at their rays' indices.
struct LitHits {
  RayList rays;
  Vec3PerRay offset_origin;
  Vec3PerRay normal;  ///< Zero if light from behind counts too.
  PerRay<double> ray_offset;
  PerRay<GlossyHint> sheen;

  LightSampleContext receiver(int i) const {
    return {offset_origin[i], narrow(normal[i]), sheen[i]};
  }
};

/// Most hits are on flat matte surfaces, whose formulas are short enough to run for several paths
/// at once. `weight` is black for all other rays.
struct MatteHits {
  RayList rays;
  RgbPerRay weight;  ///< The path's, times the surface's colour.

  // The bounce.
  Vec3PerRay direction;
  PerRay<double> pdf;
};

/// The hits that need the whole of their material.
struct FullHits {
  RayList rays, lit;
  PerRay<Scatterer> scatterers;
  PerRay<BsdfSample> bounces;
};

/// One light sample for each lit hit. Its ray is in the batch of shadows.
struct LightSamples {
  PerRay<LightChoice> choices;
  PerRay<LightNode::PerChild> weights;
  PerRay<SumSearch> searches;
  Vec3PerRay
      towards;  ///< What to shade with: for a spherical light its centre, as in classic mode.
  RgbPerRay radiance, value;
  PerRay<double> pdf;
  PerRay<double> competition;  ///< 1 if a scattered ray could find this light too, else 0.
  PerRay<uint32_t> light;
};

/// One thread's memory for path mode.
struct PathWorkspace {
  PerRay<PixelSample> samples;
  PerRay<PathResult> results;

  RayBatch rays;
  PerRay<Hit> hits;
  PerRay<Path> paths;
  StepNumbers numbers;
  PerRay<SurfaceInteraction> surfaces;  ///< Only of the hits that are textured or not matte.
  PerRay<SkyPoint> sky_points;
  PerRay<Rgb> skylight;
  LitHits lit;
  MatteHits matte;
  FullHits full;

  LightSamples light_samples;
  ShadowBatch shadows;
  ClearWalk walk;
  RayBatch probe;
  PerRay<Hit> probe_hits;
};

}  // namespace lancer::cpu

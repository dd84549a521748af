#pragma once

#include "kernel/bsdf/albedo_tables.h"
#include "kernel/bsdf/fresnel.h"
#include "kernel/bsdf/material.h"
#include "kernel/camera.h"
#include "kernel/geometry/geometry.h"
#include "kernel/light/emitter.h"
#include "kernel/light/environment.h"
#include "kernel/medium/fog.h"
#include "kernel/medium/medium.h"
#include "kernel/texture/texture.h"

namespace lancer::kernel {

/// All that the kernel reads: views of flat arrays that the caller owns.
struct Scene {
  Geometry geometry;
  std::span<const Material> materials;
  std::span<const MaterialLayers> layers;
  std::span<const TextureMap> maps;
  std::span<const uint32_t> texture_steps;
  std::span<const RampStop> ramp_stops;
  std::span<const Medium> media;
  Atmosphere atmosphere;
  std::span<const Light> lights;
  std::span<const Conductor> conductors;
  std::span<const Environment> environments;
  size_t sampled_environments = 0;               ///< They come first.
  std::span<const SkyDirection> sky_directions;  ///< Classic mode only.
  Emitters emitters;                             ///< Path mode only.
  AlbedoTables albedos;                          ///< Path mode only.
  /// Each of these three includes the environment lights that have no image.
  Rgb ambient, background, mirrored_background;
  Rgb uniform_sky;  ///< That part of them.
  Fog fog;
  Camera camera;
  float footprint_scale = 1;  ///< The share of a pixel that one sample stands for.
  bool is_path_traced = false;
  bool hides_environments = false;  ///< From the camera, which sees only the background.
  bool local_viewer = true;
  bool two_sided = true;

  // Knowing what a scene lacks lets whole stages be skipped.
  bool has_clear_primitives = false;
  bool has_absorption = false;  ///< Or any other medium behind a surface.
  bool has_footprints = false, has_mixes = false, has_dispersion = false, has_rounded_edges = false;
  bool has_emission = false;
};

}  // namespace lancer::kernel

#pragma once

#include "kernel/bsdf/albedo_tables.h"
#include "kernel/bsdf/fresnel.h"
#include "kernel/bsdf/material.h"
#include "kernel/camera.h"
#include "kernel/geometry/geometry.h"
#include "kernel/light/emitter.h"
#include "kernel/light/environment.h"
#include "kernel/medium/fog.h"
#include "kernel/texture/texture.h"

namespace lancer::kernel {

/// All that the kernel reads: views of flat arrays that the caller owns.
struct Scene {
  Geometry geometry;
  std::span<const Material> materials;
  std::span<const TextureMap> maps;
  std::span<const Light> lights;
  std::span<const Conductor> conductors;
  std::span<const Environment> environments;
  size_t sampled_environments = 0;  ///< They come first.
  Emitters emitters;                ///< Path mode only.
  AlbedoTables albedos;             ///< Path mode only.
  /// Each of these three includes the environment lights that have no image.
  Rgb ambient, background, mirrored_background;
  Fog fog;
  Camera camera;
  bool hides_environments = false;  ///< From the camera, which sees only the background.
  bool local_viewer = true;
  bool two_sided = true;

  // Knowing what a scene lacks lets whole stages be skipped.
  bool has_clear_primitives = false;
  bool has_absorption = false;
  bool has_emission = false;
};

}  // namespace lancer::kernel

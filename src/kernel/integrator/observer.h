#pragma once

#include "kernel/geometry/interaction.h"

// Stages report what they do to an observer, which is a template parameter. Rendering uses the one
// below, which compiles to nothing; inspecting uses one that records. So what is inspected is the
// renderer itself.

namespace lancer::kernel {

/// A guided ray is a scattered one whose direction came from what was learned of the scene.
enum class RayKind : uint8_t { camera, mirrored, refracted, scattered, guided };

/// Where a share of a pixel's colour comes from.
enum class Term : uint8_t { background, fog, emission, ambient, light, caustic, data, in_scatter };

/// Why a ray that could have followed a hit did not.
enum class Ending : uint8_t {
  depth,             ///< The limit on bounces.
  step,              ///< This step of the lab has no mirrors yet.
  diffuse,           ///< Classic mode only goes on from mirrors and glass.
  faint,             ///< It could not have changed the pixel.
  total_reflection,  ///< There is no refracted ray at this angle.
  absorbed,
  roulette
};

/// An observer's name for a ray.
using RayId = uint32_t;

struct NoObserver {
  /// Path stages report through this: it calls `write(observer, lane)` for the chosen lanes.
  template <class Bool, class Write>
  static void report(Bool /*chosen*/, Write /*write*/) {}

  /// In training, a path's hits are numbered and noted instead.
  static bool is_training() { return false; }
  static uint32_t next_vertex() { return 0; }
  template <class Vertex>
  static void add_vertex(const Vertex& /*vertex*/) {}

  /// `weight` is what the ray's colour is multiplied by on its way to the pixel.
  static RayId ray(RayId /*parent*/, RayKind /*kind*/, const Ray& /*ray*/, Rgb /*weight*/) {
    return 0;
  }
  static void hit(RayId /*ray*/, double /*distance*/, const Hit& /*hit*/,
                  const SurfaceInteraction& /*surface*/) {}
  /// In the medium of this material, before it reached any surface.
  static void scatter(RayId /*ray*/, double /*distance*/, uint32_t /*material*/) {}
  /// Its hit went on as several branches. Each reports its shadow rays, terms and ray to this id.
  static void split(RayId /*ray*/, int /*branches*/) {}
  static void shadow(RayId /*ray*/, uint32_t /*light*/, const Ray& /*shadow_ray*/, double /*t_max*/,
                     Rgb /*transmitted*/) {}
  /// One of the photons in the caustic term that follows.
  static void photon(RayId /*ray*/, Vec3 /*position*/, Vec3 /*to_light*/, Rgb /*value*/) {}
  static void end(RayId /*ray*/, Ending /*why*/) {}
  /// `value` has been weighted: a sample's terms add up to its colour.
  static void term(RayId /*ray*/, Term /*term*/, uint32_t /*light*/, Rgb /*value*/) {}
};

}  // namespace lancer::kernel

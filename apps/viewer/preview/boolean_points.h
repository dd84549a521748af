#pragma once

#include <map>

#include "preview/planar_shadows.h"
#include "preview/tessellate.h"
#include "render/setup.h"

namespace lancer::viewer {

/// Booleans have no facets. The tracer finds where each pixel sees one, and OpenGL then lights that
/// point like any other. Positions are measured from the eye.
struct BooleanPoints {
  /// By part and material, the farthest first.
  std::map<std::pair<uint32_t, uint32_t>, std::vector<Vertex>> surfaces;
  /// By part and light: the points of a shadow plane that a boolean hides the light from.
  std::map<std::pair<uint32_t, uint32_t>, std::vector<Vertex>> shadows;
};

BooleanPoints trace_booleans(const render::Setup& setup, std::span<const ShadowPlane> planes,
                             size_t light_count);

/// Whether a planar shadow, which is all or nothing, had better be there.
inline bool casts_planar_shadow(const kernel::Material& material) {
  return material.model != MaterialModel::volume &&
         material.alpha * (1 - average(material.transparent)) >= 0.5F;
}

}  // namespace lancer::viewer

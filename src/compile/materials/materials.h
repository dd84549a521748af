#pragma once

#include "compile/materials/albedo_tables.h"
#include "compile/materials/textures.h"
#include "kernel/scene.h"

namespace lancer::compile {

/// A description's materials, at the same indices, and all that they refer to.
struct Materials {
  std::vector<kernel::Material> materials;
  std::vector<kernel::MaterialLayers> layers;
  std::vector<kernel::Conductor> conductors;
  std::vector<kernel::Medium> media;
  Textures textures;

  /// Sets the scene's views of these, and notes what they need of the kernel.
  void fill(kernel::Scene& scene) const;
};

/// `earlier` may be null.
Materials compile_materials(const scene::Description& scene, scene::Mode mode,
                            const Materials* earlier);

/// Whether some part of it may be a perfect mirror, or bend light as polished glass does.
bool can_focus(const kernel::Scene& scene, const kernel::Material& material);
/// Whether some part of it may be polished glass that is not `thin`.
bool can_refract(const kernel::Material& material);

}  // namespace lancer::compile

#pragma once

#include "inspect/report.h"
#include "kernel/scene.h"

namespace lancer::inspect {

/// The parameters that a material uses, with no texture applied.
MaterialRecord plain_material(const scene::Description& description, const kernel::Scene& scene,
                              uint32_t material);

/// The same as they are at a hit, of the part that a mix chose there.
MaterialRecord material_at_hit(const scene::Description& description, const kernel::Scene& scene,
                               const kernel::SurfaceInteraction& surface);

}  // namespace lancer::inspect

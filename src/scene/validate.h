#pragma once

#include "base/diagnostics.h"
#include "scene/description.h"

namespace lancer::scene {

/// Reports faults of structure that no reader sees alone: an object that contains itself, an open
/// surface in a boolean, instancing past the limits, frames and sizes that multiply out of range.
/// Everything else may assume that a description has passed.
void validate(const Description& scene, const Source& source, Diagnostics& diagnostics);

/// If so, it cannot be a volume.
bool is_on_open_surface(const Description& scene, Id<Material> material);

}  // namespace lancer::scene

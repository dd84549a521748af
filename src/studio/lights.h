#pragma once

#include "math/bounds.h"
#include "scene/stage.h"

namespace lancer::studio {

struct LightingOptions {
  scene::Mode mode = scene::Mode::classic;
  std::optional<Vec3> up;
  bool no_studio = false;
};

/// Whether a model stands on the studio's floor, under its lights.
bool is_in_studio(const scene::Description& scene, const scene::Stage& stage, bool no_studio);

/// A model's lights with the studio's, or a scene's own. One that has none, and no emitter, is
/// given a few.
scene::Lighting choose_lighting(const scene::Description& scene, const scene::Stage& stage,
                                const scene::View& view, const Bounds& subject,
                                const LightingOptions& options);

}  // namespace lancer::studio

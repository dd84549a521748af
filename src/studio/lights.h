#pragma once

#include "math/bounds.h"
#include "scene/stage.h"

namespace lancer::studio {

struct LightingOptions {
  scene::Mode mode = scene::Mode::classic;
  std::optional<Vec3> up;
  bool no_studio = false;
};

/// The scene's lights, or the studio's if it has none. Emitters count, except in a model.
scene::Lighting choose_lighting(const scene::Description& scene, const scene::Stage& stage,
                                const scene::View& view, const Bounds& subject,
                                const LightingOptions& options);

}  // namespace lancer::studio

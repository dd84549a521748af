#pragma once

#include <optional>

#include "compile/filters.h"
#include "compile/geometry.h"
#include "kernel/classic/settings.h"
#include "scene/stage.h"

namespace lancer::render {

/// What a caller may ask for. What is absent comes from the scene, or else from the defaults.
struct Options {
  std::optional<scene::Mode> mode;
  scene::ViewOverrides view;
  std::optional<compile::Section> section;
  std::optional<int> samples, depth, shadow_samples;
  std::optional<kernel::Shading> shading;
  std::optional<compile::FilterKind> filter;
  uint64_t seed = 0;
};

}  // namespace lancer::render

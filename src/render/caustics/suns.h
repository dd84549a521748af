#pragma once

#include "render/caustics/source.h"

namespace lancer::render {

/// Cones around the small parts of the environments that hold much of their light. None overlap.
std::vector<kernel::Sun> find_suns(const kernel::Scene& scene);

std::unique_ptr<const Source> sun_source(const kernel::Scene& scene, const kernel::Sun& sun,
                                         const Stage& stage);

}  // namespace lancer::render

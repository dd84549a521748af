#pragma once

#include "render/caustics/source.h"

namespace lancer::render {

/// The directional, point and spot lights, which no path can hit.
void add_lab_sources(const kernel::Scene& scene, const Stage& stage, Sources& sources);

}  // namespace lancer::render

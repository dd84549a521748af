#pragma once

#include "render/caustics/source.h"
#include "render/caustics/walks.h"
#include "render/setup.h"

namespace lancer::render {

/// The emissive primitives that look small from the stage. A whole mesh or boolean is one source.
void add_emitter_sources(const Setup& setup, Walks& walks, const Stage& stage, Sources& sources);

}  // namespace lancer::render

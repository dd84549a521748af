#pragma once

#include "job/options/options.h"
#include "job/staging.h"

// From what was asked for, and what the scene asks for, to what is done.

namespace lancer::job {

/// Classic for a step of the lab, whatever was asked for. If nothing was, path for a scene that
/// scatters light under its surfaces or between them.
scene::Mode mode_for(const scene::Description& description, const Options& options);

scene::View final_view(const scene::View& own_view, const scene::Shot& shot,
                       const Options& options);

/// The options' shutter must be settled.
render::Settings settings_for(const scene::Description& description, const Options& options,
                              const StagedScene& staged);

}  // namespace lancer::job

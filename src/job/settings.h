#pragma once

#include "job/options/options.h"
#include "job/staging.h"

// From what was asked for, and what the scene asks for, to what is done.

namespace lancer::job {

/// Classic for a step of the lab, whatever was asked for.
scene::Mode mode_for(const scene::Description& description, const Options& options);

render::Settings settings_for(const scene::Description& description, const Options& options,
                              const StagedScene& staged);

}  // namespace lancer::job

#pragma once

#include "job/staging.h"

namespace lancer::job {

/// Whether anything in the picture moves from frame to frame.
bool has_movement(const scene::Description& description, const Options& options);

/// With the shutter that will be used, which is 0 if nothing moves. A still with one is frame 0.
Options with_settled_shutter(const scene::Description& description, Options options);

/// Makes each slice from `open`, which is the scene as the shutter opens, and from no other slice.
/// So any thread may ask for any of them, and their order changes nothing.
render::SliceAt slicer(scene::Description at_rest, Options options, StagedScene open,
                       const render::Settings& settings);

}  // namespace lancer::job

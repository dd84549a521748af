#pragma once

#include "job/checkpoints/plan.h"
#include "job/rendering.h"

// What becomes of a render's picture and checkpoint when it ends.

namespace lancer::job {

/// Writes a finished picture, and removes what earlier tries at it have left. Throws `Error`, which
/// says where the work is.
void deliver_finished(const Rendering& rendering, const Outputs& outputs,
                      Checkpointer& checkpointer, std::span<const std::filesystem::path> inputs,
                      const Console& console);

/// Saves the samples and the picture so far, and says where. It replaces no earlier picture.
void deliver_interrupted(const Rendering& rendering, const Outputs& outputs,
                         Checkpointer& checkpointer, std::span<const std::filesystem::path> inputs,
                         const Console& console);

}  // namespace lancer::job

#pragma once

#include "keeping.h"

// What becomes of a render's picture and checkpoint when it ends.

namespace lancer::cli {

/// Writes a finished picture, and removes what earlier tries at it have left. Throws `Error`, which
/// says where the work is.
void deliver_finished(const render::Rendering& rendering, const render::Setup& setup,
                      const Outputs& outputs, render::Keeper& keeper,
                      std::span<const std::filesystem::path> inputs);

/// Saves the samples and the picture so far, and says where. It replaces no earlier picture.
void deliver_interrupted(const render::Rendering& rendering, const render::Setup& setup,
                         const Outputs& outputs, render::Keeper& keeper,
                         std::span<const std::filesystem::path> inputs);

}  // namespace lancer::cli

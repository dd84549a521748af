#pragma once

#include "commands.h"
#include "render/long/keeper.h"

namespace lancer::cli {

/// Where one picture goes, and its checkpoint if that has been named.
struct Outputs {
  std::filesystem::path image, checkpoint;
};

/// Chooses a render's checkpoint, and reads it if the render goes on from there. Never chooses one
/// that holds other work. Throws `Error` if what was asked for would.
render::Keeping plan_keeping(const RenderCommand& command, const Outputs& outputs,
                             render::CheckpointHeader header, const render::Team& team);

/// Whether there is an unfinished render of this image.
bool has_unnamed_checkpoint(const std::filesystem::path& image);

}  // namespace lancer::cli

#pragma once

#include "base/file_lock.h"
#include "commands.h"
#include "render/long/keeper.h"

namespace lancer::cli {

/// Where one picture goes, and its checkpoint if that has been named.
struct Outputs {
  std::filesystem::path image, checkpoint;
};

struct KeepingPlan {
  render::Keeping keeping;
  FileLock lock;  ///< Keeps other renders from the checkpoint.
};

/// Chooses a render's checkpoint, and reads it if the render goes on from there. Never chooses one
/// that holds other work or is in use. Throws `Error` if what was asked for would.
KeepingPlan plan_keeping(const RenderCommand& command, const Outputs& outputs,
                         render::CheckpointHeader header, const render::Team& team);

}  // namespace lancer::cli

#pragma once

#include "base/file_lock.h"
#include "job/checkpoints/checkpointer.h"
#include "job/console.h"
#include "job/options/spec.h"

namespace lancer::job {

/// Where one picture goes, and its checkpoint if that has been named.
struct Outputs {
  std::filesystem::path image, checkpoint;
};

struct CheckpointPlan {
  CheckpointSettings settings;
  FileLock lock;  ///< Keeps other renders from the checkpoint.
};

/// Chooses a render's checkpoint, and reads it if the render goes on from there. Never chooses one
/// that holds other work or is in use. Throws `Error` if what was asked for would.
CheckpointPlan plan_checkpoints(const Spec& spec, const Outputs& outputs, CheckpointHeader header,
                                const render::Communicator& communicator, const Console& console);

}  // namespace lancer::job

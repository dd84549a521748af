#pragma once

#include "kernel/classic/settings.h"
#include "kernel/classic/workspace.h"
#include "render/ray_log.h"
#include "render/tracer.h"

namespace lancer::render {

struct ClassicBatch {
  const kernel::Scene& scene;
  const kernel::ClassicSettings& settings;
  Tracer& tracer;
  kernel::ClassicWorkspace& work;
  int count;
  RayLog* log;  ///< Null when only rendering.
};

/// Runs the classic integrator, as compiled for the best instruction set.
void run_classic_stages(const ClassicBatch& batch);

}  // namespace lancer::render

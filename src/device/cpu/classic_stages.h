#pragma once

#include "device/cpu/classic/workspace.h"
#include "device/cpu/tracer.h"
#include "device/ray_log.h"
#include "kernel/integrator/classic/settings.h"

namespace lancer::cpu {

struct ClassicBatch {
  const kernel::Scene& scene;
  const kernel::ClassicSettings& settings;
  Tracer& tracer;
  ClassicWorkspace& work;
  int count;
  device::RayLog* log;  ///< Null when only rendering.
};

/// Runs the classic integrator, as compiled for the best instruction set.
void run_classic_stages(const ClassicBatch& batch);

}  // namespace lancer::cpu

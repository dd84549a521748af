#pragma once

#include "device/cpu/path/workspace.h"
#include "device/cpu/tracer.h"
#include "device/ray_log.h"
#include "kernel/integrator/path/settings.h"

namespace lancer::cpu {

struct PathBatch {
  const kernel::Scene& scene;
  const kernel::PathSettings& settings;
  const kernel::PhotonMap& caustics;
  Tracer& tracer;
  PathWorkspace& work;
  int count;
  device::RayLog* log;  ///< Null when only rendering.
};

/// Runs the path integrator, as compiled for the best instruction set.
void run_path_stages(const PathBatch& batch);

}  // namespace lancer::cpu

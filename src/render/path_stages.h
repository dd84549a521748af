#pragma once

#include "kernel/path/settings.h"
#include "kernel/path/workspace.h"
#include "render/ray_log.h"
#include "render/tracer.h"

namespace lancer::render {

struct PathBatch {
  const kernel::Scene& scene;
  const kernel::PathSettings& settings;
  const kernel::PhotonMap& caustics;
  Tracer& tracer;
  kernel::PathWorkspace& work;
  int count;
  RayLog* log;  ///< Null when only rendering.
};

/// Runs the path integrator, as compiled for the best instruction set.
void run_path_stages(const PathBatch& batch);

}  // namespace lancer::render

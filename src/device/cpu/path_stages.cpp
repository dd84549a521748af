#include "device/cpu/path_stages.h"

#include "device/cpu/path/integrator.h"
#include "device/cpu/dispatch.h"

namespace lancer::cpu {

void run_path_stages(const PathBatch& batch) {
  if (batch.log == nullptr) {
    dispatch(batch);
  } else {
    PathIntegrator(batch.scene, batch.settings, batch.caustics, batch.tracer, *batch.log, batch.work)
        .render(batch.count);
  }
}

}  // namespace lancer::cpu

#include "device/cpu/classic_stages.h"

#include "device/cpu/classic/integrator.h"
#include "device/cpu/dispatch.h"

namespace lancer::cpu {

void run_classic_stages(const ClassicBatch& batch) {
  if (batch.log == nullptr) {
    dispatch(batch);
  } else {
    ClassicIntegrator(batch.scene, batch.settings, batch.tracer, *batch.log, batch.work)
        .render(batch.count);
  }
}

}  // namespace lancer::cpu

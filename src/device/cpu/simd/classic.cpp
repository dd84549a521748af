#include "device/cpu/classic/integrator.h"
#include "device/cpu/classic_stages.h"
#include "device/cpu/dispatch.h"

namespace lancer::cpu {
namespace {

/// Its loops only vectorise once all that they call is inlined.
[[gnu::flatten]] void render(const ClassicBatch& batch) {
  NoObserver nobody;
  ClassicIntegrator(batch.scene, batch.settings, batch.tracer, nobody, batch.work)
      .render(batch.count);
}

}  // namespace

template <>
void run_job<LANCER_INSTRUCTION_SET>(const ClassicBatch& job) {
  render(job);
}

}  // namespace lancer::cpu

#include "device/cpu/path/integrator.h"
#include "device/cpu/path_stages.h"
#include "device/cpu/dispatch.h"

namespace lancer::cpu {
namespace {

/// Its loops only vectorise once all that they call is inlined.
[[gnu::flatten]] void render(const PathBatch& batch) {
  NoObserver nobody;
  PathIntegrator(batch.scene, batch.settings, batch.caustics, batch.tracer, nobody, batch.work)
      .render(batch.count);
}

}  // namespace

template <>
void run_job<LANCER_INSTRUCTION_SET>(const PathBatch& batch) {
  render(batch);
}

}  // namespace lancer::cpu

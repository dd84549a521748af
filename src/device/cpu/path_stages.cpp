#include "device/cpu/path_stages.h"

#include "device/cpu/path/integrator.h"
#include "device/cpu/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device/cpu/path_stages.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lancer::cpu::HWY_NAMESPACE {

HWY_FLATTEN void render_path(const PathBatch& batch) {
  kernel::NoObserver nobody;
  PathIntegrator(batch.scene, batch.settings, batch.caustics, batch.tracer, nobody, batch.work)
      .render(batch.count);
}

}  // namespace lancer::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lancer::cpu {

HWY_EXPORT(render_path);

void run_path_stages(const PathBatch& batch) {
  if (batch.log == nullptr) {
    HWY_DYNAMIC_DISPATCH(render_path)(batch);
  } else {
    PathIntegrator(batch.scene, batch.settings, batch.caustics, batch.tracer, *batch.log,
                   batch.work)
        .render(batch.count);
  }
}

}  // namespace lancer::cpu
#endif

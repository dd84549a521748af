#include "device/cpu/classic_stages.h"

#include "device/cpu/classic/integrator.h"
#include "device/cpu/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device/cpu/classic_stages.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lancer::cpu::HWY_NAMESPACE {

/// The kernel is plain C++. Inlining all of it here is what compiles it for this instruction set.
HWY_FLATTEN void render_classic(const ClassicBatch& batch) {
  kernel::NoObserver nobody;
  ClassicIntegrator(batch.scene, batch.settings, batch.tracer, nobody, batch.work)
      .render(batch.count);
}

}  // namespace lancer::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lancer::cpu {

HWY_EXPORT(render_classic);

void run_classic_stages(const ClassicBatch& batch) {
  if (batch.log == nullptr) {
    HWY_DYNAMIC_DISPATCH(render_classic)(batch);
  } else {
    ClassicIntegrator(batch.scene, batch.settings, batch.tracer, *batch.log, batch.work)
        .render(batch.count);
  }
}

}  // namespace lancer::cpu
#endif

#include "render/classic_stages.h"

#include "kernel/classic/integrator.h"
#include "render/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/classic_stages.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lancer::render::HWY_NAMESPACE {

/// The kernel is plain C++. Inlining all of it here is what compiles it for this instruction set.
HWY_FLATTEN void render_classic(const ClassicBatch& batch) {
  kernel::NoObserver nobody;
  kernel::ClassicIntegrator(batch.scene, batch.settings, batch.tracer, nobody, batch.work)
      .render(batch.count);
}

}  // namespace lancer::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lancer::render {

HWY_EXPORT(render_classic);

void run_classic_stages(const ClassicBatch& batch) {
  if (batch.log == nullptr) {
    HWY_DYNAMIC_DISPATCH(render_classic)(batch);
  } else {
    kernel::ClassicIntegrator(batch.scene, batch.settings, batch.tracer, *batch.log, batch.work)
        .render(batch.count);
  }
}

}  // namespace lancer::render
#endif

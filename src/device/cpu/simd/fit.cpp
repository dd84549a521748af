#include "device/cpu/dispatch.h"
#include "device/cpu/lane_structs.h"
#include "device/cpu/lobe_fitting.h"
#include "kernel/guiding/guide.h"

namespace lancer::cpu {
namespace {

template <size_t count>
HWY_FLATTEN void fit_in_lanes(const LobeFit<count>& fit) {
  for (size_t first = 0; first < cells_a_fit; first += lane_count) {
    const Ints cells = Ints::iota() + first;
    auto lobes = gather(fit.lobes.data(), cells);
    kernel::fit_lobes(lobes, fit.samples.size() / cells_a_fit,
                      [&](uint32_t i) { return gather(&fit.samples[i * cells_a_fit], cells); });
    scatter(fit.lobes.data(), cells, lobes);
  }
}

}  // namespace

template <>
void run_job<LANCER_INSTRUCTION_SET>(const LobeFit<kernel::scatter_lobe_count>& job) {
  fit_in_lanes(job);
}

template <>
void run_job<LANCER_INSTRUCTION_SET>(const LobeFit<kernel::sky_lobe_count>& job) {
  fit_in_lanes(job);
}

}  // namespace lancer::cpu

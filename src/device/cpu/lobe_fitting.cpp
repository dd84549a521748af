#include "device/cpu/lobe_fitting.h"

#include "device/cpu/dispatch.h"
#include "kernel/guiding/guide.h"

namespace lancer::cpu {

template <size_t count>
void fit_lobes(const LobeFit<count>& fit) {
  dispatch(fit);
}

template void fit_lobes(const LobeFit<kernel::scatter_lobe_count>& fit);
template void fit_lobes(const LobeFit<kernel::sky_lobe_count>& fit);

}  // namespace lancer::cpu

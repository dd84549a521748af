#include "device/cpu/path_stages.h"

#include "device/cpu/dispatch.h"

namespace lancer::cpu {

void run_path_stages(const PathWave& wave) { dispatch(wave); }

}  // namespace lancer::cpu

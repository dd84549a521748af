#include "device/cpu/path_stages.h"

#include "device/cpu/dispatch.h"

namespace lancer::cpu {

void run_path_stages(const PathWave& wave) {
  // The last slot takes what the lanes with no branch write.
  const size_t slots = wave_size * wave.guide.max_branches + 1;
  PathWorkspace& work = wave.work;
  if (work.paths.size() < slots) {
    work.paths.resize(slots);
    work.results.resize(slots);
    work.rays.resize(slots);
    work.hits.resize(slots);
    work.direct_light.resize(slots);
  }
  work.vertices.clear();
  dispatch(wave);
}

}  // namespace lancer::cpu

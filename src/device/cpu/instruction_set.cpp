#include "device/cpu/instruction_set.h"

#include "device/cpu/targets.h"
// The choice of targets comes first.
#include <hwy/targets.h>

namespace lancer::cpu {
namespace {

int64_t best_target() {
  const int64_t usable = hwy::SupportedTargets() & HWY_TARGETS;
  return usable & -usable;
}

}  // namespace

void limit_instruction_set(InstructionSet best) {
  hwy::DisableTargets((best < InstructionSet::avx512 ? HWY_AVX3 : 0) |
                      (best < InstructionSet::avx2 ? HWY_AVX2 : 0));
  hwy::GetChosenTarget().Update(hwy::SupportedTargets());
}

std::string instruction_set_name() {
  return best_target() == HWY_AVX3 ? "AVX-512" : hwy::TargetName(best_target());
}

std::string embree_configuration() {
  if (best_target() == HWY_SSE2) return "max_isa=sse4.2";
  return best_target() == HWY_AVX2 ? "max_isa=avx2" : "";
}

}  // namespace lancer::cpu

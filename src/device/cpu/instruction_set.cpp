#include "device/cpu/instruction_set.h"

#include <algorithm>
#include <array>
#include <atomic>

#include <hwy/targets.h>

namespace lancer::cpu {
namespace {

std::atomic<InstructionSet> limit = InstructionSet::avx512;

InstructionSet best_supported() {
  const int64_t supported = LANCER_WIDE_SIMD ? hwy::SupportedTargets() : 0;
  if ((supported & HWY_AVX3) != 0) return InstructionSet::avx512;
  return (supported & HWY_AVX2) != 0 ? InstructionSet::avx2 : InstructionSet::baseline;
}

}  // namespace

void limit_instruction_set(InstructionSet best) { limit = best; }

InstructionSet instruction_set() {
  static const InstructionSet best = best_supported();
  return std::min(best, limit.load());
}

std::string instruction_set_name() {
  const std::array names{hwy::TargetName(HWY_STATIC_TARGET), "AVX2", "AVX-512"};
  return names[static_cast<size_t>(instruction_set())];
}

}  // namespace lancer::cpu

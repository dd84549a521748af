#pragma once

#include "device/cpu/instruction_set.h"

// Each file in device/cpu/simd is compiled once for each instruction set, and defines
// `run_job<LANCER_INSTRUCTION_SET>` for one kind of job. cmake/Simd.cmake hides all its other
// symbols, so that no function that needs AVX is ever called from outside.

namespace lancer::cpu {

template <InstructionSet set, class Job>
void run_job(const Job& job);

/// Runs a job with the best instruction set.
template <class Job>
void dispatch(const Job& job) {
  if constexpr (LANCER_WIDE_SIMD) {
    if (instruction_set() == InstructionSet::avx512) return run_job<InstructionSet::avx512>(job);
    if (instruction_set() == InstructionSet::avx2) return run_job<InstructionSet::avx2>(job);
  }
  run_job<InstructionSet::baseline>(job);
}

}  // namespace lancer::cpu

#pragma once

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "commands.h"

namespace lancer::cli {

/// Runs `work` with the threads and the instruction set that were asked for.
template <class Work>
int run_on(const job::Machine& machine, Work work) {
  if (machine.cpu) cpu::limit_instruction_set(*machine.cpu);
  const int threads = machine.threads.value_or(tbb::this_task_arena::max_concurrency());
  // The limit holds the libraries' work too; the arena allows more threads than there are cores.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  return tbb::task_arena(threads).execute(work);
}

}  // namespace lancer::cli

#pragma once

#include <memory>

#include "job/options/spec.h"
#include "render/communicator.h"

namespace lancer::cli {

/// Under `mpirun` or `srun` with several ranks, loads the MPI plug-in and joins them. Otherwise it
/// is a single process, and MPI is never loaded. Throws `Error` if the plug-in cannot be.
std::unique_ptr<render::Communicator> join_ranks();

/// `mpirun` pins a rank to one core when there are few, though a rank here has threads for all.
/// Unless told how many to use, this frees it, and gives it an even share of its machine.
void claim_cores(job::Machine& machine);

/// Among the ranks on this machine, which each take one of its GPUs.
int rank_on_machine();

}  // namespace lancer::cli

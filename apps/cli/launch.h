#pragma once

#include <memory>

#include "commands.h"
#include "render/long/team.h"

namespace lancer::cli {

/// Under `mpirun` or `srun` with several ranks, loads the MPI plug-in and joins them. Otherwise it
/// is a team of one, and MPI is never loaded. Throws `Error` if the plug-in cannot be.
std::unique_ptr<render::Team> join_team();

/// `mpirun` pins a rank to one core when there are few, though a rank here has threads for all.
/// Unless told how many to use, this frees it, and gives it an even share of its machine.
void claim_cores(Machine& machine);

}  // namespace lancer::cli

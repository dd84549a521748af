#include "launch.h"

#include <charconv>
#include <cstdlib>
#include <cstring>

#include <dlfcn.h>
#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include "base/error.h"
#include "base/installation.h"

namespace lancer::cli {
namespace {

/// 0 if it is not set.
int count_in(const char* variable) {
  int count = 0;
  if (const char* text = std::getenv(variable))
    std::from_chars(text, text + std::strlen(text), count);
  return count;
}

/// Slurm sets its count for tasks that are not MPI's too; only those that are have a PMIx rank.
int launched_ranks() {
  return std::max({count_in("OMPI_COMM_WORLD_SIZE"), count_in("PMI_SIZE"),
                   std::getenv("PMIX_RANK") == nullptr ? 0 : count_in("SLURM_STEP_NUM_TASKS")});
}

}  // namespace

std::unique_ptr<render::Communicator> join_ranks() {
  if (launched_ranks() < 2) return std::make_unique<render::Communicator>();
  const std::filesystem::path plug_in = private_folder() / "liblancer_mpi.so";
  void* library = dlopen(plug_in.c_str(), RTLD_NOW | RTLD_GLOBAL);
  if (library == nullptr) throw Error(fmt::format("cannot render with MPI: {}", dlerror()));
  std::unique_ptr<render::Communicator> communicator(
      reinterpret_cast<render::Communicator* (*)()>(dlsym(library, "lancer_join_mpi"))());
  if (communicator->size() != launched_ranks())
    throw Error(
        "the ranks cannot find each other; launch them with the MPI that Lancer was built with");
  return communicator;
}

void claim_cores(job::Machine& machine) {
  const int neighbours = count_in("OMPI_COMM_WORLD_LOCAL_SIZE");
  cpu_set_t cores;
  if (machine.threads || neighbours == 0 || sched_getaffinity(getppid(), sizeof cores, &cores) != 0)
    return;
  if (sched_setaffinity(0, sizeof cores, &cores) == 0)
    machine.threads = std::max(1, CPU_COUNT(&cores) / neighbours);
}

int rank_on_machine() {
  if (launched_ranks() < 2) return 0;
  for (const char* variable : {"OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID"}) {
    if (std::getenv(variable) != nullptr) return count_in(variable);
  }
  return count_in("SLURM_LOCALID");
}

}  // namespace lancer::cli

#include "cluster/launcher.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

namespace syntagma {
namespace {

bool in_environment(const char* name) { return std::getenv(name) != nullptr; }

int number_in_environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::atoi(value) : 0;
}

// A shell with a terminal gives each command a process group of its own. Slurm's tasks have no
// terminal, or with --pty lead their session.
bool started_at_a_prompt() {
  const int terminal = ::open("/dev/tty", O_RDONLY | O_CLOEXEC);
  if (terminal < 0) return false;
  ::close(terminal);
  return ::getpgrp() != ::getsid(0);
}

}  // namespace

Launcher find_launcher() {
  // First, because within Slurm the step of mpirun's ranks is that of its daemons, one to a node.
  if (const int ranks = number_in_environment("OMPI_COMM_WORLD_SIZE"))
    return {"mpirun", ranks, true};
  const int tasks = number_in_environment("SLURM_STEP_NUM_TASKS");
  // The shell of `srun -n 8 --pty bash` passes its step's variables on to every command.
  if (tasks > 0 && started_at_a_prompt()) return {};
  const bool offers_mpi = in_environment("PMIX_RANK") || in_environment("PMI_RANK");
  // Set by the launchers of MPICH and Intel MPI, which Open MPI does not understand.
  if (const int ranks = number_in_environment("PMI_SIZE"); ranks > tasks)
    return {"mpiexec", ranks, offers_mpi};
  return {"srun", tasks > 0 ? tasks : 1, offers_mpi};
}

}  // namespace syntagma

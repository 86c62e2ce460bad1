// Several ranks on a workstation, for a user who does not call mpirun.
#pragma once

#include <cstddef>
#include <span>

namespace syntagma {

/// Replaces this process with the mpirun that syntagma was built with, which runs the same command
/// line on `ranks` ranks of this machine. Throws InputError if that cannot be started.
[[noreturn]] void restart_on_local_ranks(std::size_t ranks, std::span<char*> arguments);

/// In a rank of such a launch, makes the user's standard streams its own. Call it before MPI
/// starts.
void take_streams_of_local_launch();

}  // namespace syntagma

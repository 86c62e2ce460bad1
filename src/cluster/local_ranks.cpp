#include "cluster/local_ranks.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <vector>

#include "syntagma/core/error.hpp"

namespace syntagma {
namespace {

/// mpirun closes inherited descriptors, such as that of the shell's <(...), in the ranks. It has
/// this process's id, so they can open its own.
std::string reachable_from_ranks(std::string argument) {
  for (const std::string_view folder : {"/dev/fd/", "/proc/self/fd/"}) {
    if (const std::size_t at = argument.find(folder); at != std::string::npos)
      return argument.replace(at, folder.size(), fmt::format("/proc/{}/fd/", ::getpid()));
  }
  return argument;
}

}  // namespace

void restart_on_local_ranks(std::size_t ranks, std::span<char*> arguments) {
  // The user asked for this many, and they only pass messages through shared memory.
  std::vector<std::string> command{
      ::access(SYNTAGMA_MPIEXEC, X_OK) == 0 ? SYNTAGMA_MPIEXEC : "mpirun",
      "--quiet",
      "--allow-run-as-root",
      "--oversubscribe",
      "--bind-to",
      "none",
      "--host",
      fmt::format("localhost:{}", ranks),
      "-n",
      std::to_string(ranks),
      std::filesystem::read_symlink("/proc/self/exe")};
  ::setenv("OMPI_MCA_pml", "ob1", 0);
  ::setenv("OMPI_MCA_btl", "self,vader", 0);
  ::setenv("OMPI_MCA_oob_tcp_if_include", "lo", 0);
  for (const char* argument : arguments.subspan(1))
    command.push_back(reachable_from_ranks(argument));

  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  ::execvp(words[0], words.data());
  throw InputError(fmt::format("-j cannot start {}: {}", command[0], std::strerror(errno)),
                   "install Open MPI's programs (Debian: openmpi-bin), or load its module");
}

}  // namespace syntagma

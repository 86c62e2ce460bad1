#include "support/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "syntagma/core/files.hpp"

namespace syntagma::test {
namespace {

/// Launches share Open MPI's folder for sessions. One that ends removes it, and so can fail one
/// that is starting in another test program. So each program gets a folder of its own.
void separate_mpi_sessions() {
  static const Scratch sessions;
  ::setenv("OMPI_MCA_orte_tmpdir_base", sessions.path().c_str(), 1);
}

}  // namespace

Process::Process(const Words& command) : command_(command) {
  separate_mpi_sessions();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, (streams_.path() / "out").c_str(),
                                   O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, 2, (streams_.path() / "err").c_str(),
                                   O_WRONLY | O_CREAT, 0600);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  const int error = ::posix_spawnp(&id_, words[0], &actions, &attributes, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) throw std::runtime_error("cannot start " + command[0]);
}

Process::~Process() {
  if (id_ == 0) return;
  ::kill(-id_, SIGTERM);
  ::waitpid(id_, nullptr, 0);
}

Finished Process::wait() {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(5);
  int status = 0;
  while (::waitpid(id_, &status, WNOHANG) == 0) {
    if (std::chrono::steady_clock::now() > deadline)
      throw std::runtime_error("this hangs: " + ::testing::PrintToString(command_));
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  id_ = 0;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          read_file(streams_.path() / "out"), read_file(streams_.path() / "err")};
}

Words command_of(const Words& arguments, int ranks, const std::string& program) {
  Words command;
  if (ranks > 0) {
    command = {"env",
               "OMPI_ALLOW_RUN_AS_ROOT=1",
               "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
               "OMPI_MCA_pml=ob1",
               "OMPI_MCA_btl=self,vader",
               "OMPI_MCA_oob_tcp_if_include=lo",
               "OMPI_MCA_odls_base_sigkill_timeout=0",
               SYNTAGMA_MPIEXEC,
               "--oversubscribe",
               "--bind-to",
               "none",
               "-n",
               std::to_string(ranks)};
  }
  command.push_back(program.empty() ? SYNTAGMA_PROGRAM : program);
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

Finished syntagma(const Words& arguments, int ranks) {
  return Process(command_of(arguments, ranks)).wait();
}

std::filesystem::path source_path(const std::string& relative) {
  return std::filesystem::path(SYNTAGMA_SOURCE) / relative;
}

bool eventually(const std::function<bool()>& holds, int pause_ms) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(3);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(pause_ms));
  }
  return true;
}

std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1))
    ++count;
  return count;
}

}  // namespace syntagma::test

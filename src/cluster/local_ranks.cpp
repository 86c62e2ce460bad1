#include "cluster/local_ranks.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <random>
#include <vector>

#include "syntagma/core/error.hpp"

namespace syntagma {
namespace {

// mpirun would stand between the ranks and the user's streams. It hides a failed write, reads input
// that is meant for the next command, and closes the descriptors of the shell's <(...). So the
// ranks get the descriptors themselves, through a socket whose name is in this variable.
constexpr const char* kStreamsVariable = "SYNTAGMA_STREAMS";

int checked(long result) {
  if (result < 0)
    throw std::system_error(errno, std::generic_category(), "-j cannot pass on its streams");
  return static_cast<int>(result);
}

/// A socket, and an address of Linux's abstract kind, which leaves no file behind.
struct StreamSocket {
  int id = checked(::socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0));
  sockaddr_un address{.sun_family = AF_UNIX};

  explicit StreamSocket(std::string_view name) {
    name.copy(address.sun_path + 1, sizeof address.sun_path - 1);
  }
  int call(decltype(::connect) function) const {
    return checked(function(id, reinterpret_cast<const sockaddr*>(&address), sizeof address));
  }
};

/// One descriptor, and the number that it is to have.
struct StreamMessage {
  int number = -1;
  iovec data{&number, sizeof number};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr header{.msg_iov = &data,
                .msg_iovlen = 1,
                .msg_control = control.data(),
                .msg_controllen = control.size()};
};

/// The standard streams and those that the arguments name. A rank may not read the terminal, so
/// mpirun passes that on.
std::vector<int> streams_of(std::span<char*> arguments) {
  std::vector<int> streams{STDOUT_FILENO, STDERR_FILENO};
  if (::isatty(STDIN_FILENO) == 0) streams.push_back(STDIN_FILENO);
  for (const char* argument : arguments) {
    if (const char* name = std::strstr(argument, "/fd/")) streams.push_back(std::atoi(name + 4));
  }
  std::erase_if(streams, [](int stream) { return ::fcntl(stream, F_GETFD) < 0; });
  return streams;
}

/// In a child process, which ends once every rank is served, or with mpirun.
[[noreturn]] void serve_streams(int listener, const std::vector<int>& streams, std::size_t ranks) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  while (ranks > 0) {
    const int rank = ::accept(listener, nullptr, nullptr);
    if (rank < 0) break;
    ucred peer{};
    socklen_t size = sizeof peer;
    if (::getsockopt(rank, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == ::geteuid()) {
      for (const int stream : streams) {
        StreamMessage message{stream};
        cmsghdr* const rights = CMSG_FIRSTHDR(&message.header);
        *rights = {
            .cmsg_len = CMSG_LEN(sizeof stream), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
        std::memcpy(CMSG_DATA(rights), &stream, sizeof stream);
        ::sendmsg(rank, &message.header, MSG_NOSIGNAL);
      }
      --ranks;
    }
    ::close(rank);
  }
  ::_exit(0);
}

}  // namespace

void restart_on_local_ranks(std::size_t ranks, std::span<char*> arguments) {
  const std::vector<int> streams = streams_of(arguments);
  const std::string name = fmt::format("syntagma-{}-{}", ::getpid(), std::random_device{}());
  const StreamSocket listener(name);
  listener.call(::bind);
  checked(::listen(listener.id, SOMAXCONN));
  if (checked(::fork()) == 0) serve_streams(listener.id, streams, ranks);
  ::setenv(kStreamsVariable, name.c_str(), 1);

  // The user asked for this many, and they only pass messages through shared memory.
  std::vector<std::string> command{::access(SYNTAGMA_MPIEXEC, X_OK) == 0 ? SYNTAGMA_MPIEXEC
                                                                         : "mpirun"};
  command.insert(command.end(),
                 {"--quiet", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none"});
  command.insert(command.end(),
                 {"--host", fmt::format("localhost:{}", ranks), "-n", std::to_string(ranks)});
  if (::isatty(STDIN_FILENO) == 0) command.insert(command.end(), {"--stdin", "none"});
  command.push_back(std::filesystem::read_symlink("/proc/self/exe"));
  command.insert(command.end(), arguments.begin() + 1, arguments.end());
  ::setenv("OMPI_MCA_pml", "ob1", 0);
  ::setenv("OMPI_MCA_btl", "self,vader", 0);
  ::setenv("OMPI_MCA_oob_tcp_if_include", "lo", 0);

  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  ::execvp(words[0], words.data());
  throw InputError(fmt::format("-j cannot start {}: {}", command[0], std::strerror(errno)),
                   "install Open MPI's programs (Debian: openmpi-bin), or load its module");
}

void take_streams_of_local_launch() {
  const char* name = std::getenv(kStreamsVariable);
  if (name == nullptr) return;
  const StreamSocket launch(name);
  ::unsetenv(kStreamsVariable);
  launch.call(::connect);
  // Out of the way of the numbers that the streams are to have.
  constexpr int kHighDescriptor = 256;
  const int connection = checked(::fcntl(launch.id, F_DUPFD_CLOEXEC, kHighDescriptor));
  ::close(launch.id);
  for (StreamMessage message; checked(::recvmsg(connection, &message.header, 0)) > 0;) {
    int stream = -1;
    std::memcpy(&stream, CMSG_DATA(CMSG_FIRSTHDR(&message.header)), sizeof stream);
    if (stream == message.number) continue;
    checked(::dup2(stream, message.number));
    ::close(stream);
  }
  ::close(connection);
}

}  // namespace syntagma

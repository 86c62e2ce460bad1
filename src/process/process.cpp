#include "syntagma/process/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <optional>
#include <sstream>
#include <system_error>
#include <thread>
#include <vector>

#include "syntagma/core/error.hpp"
#include "syntagma/core/files.hpp"

namespace syntagma {
namespace {

class Redirections {
 public:
  Redirections() { posix_spawn_file_actions_init(&actions_); }
  ~Redirections() { posix_spawn_file_actions_destroy(&actions_); }
  Redirections(const Redirections&) = delete;
  Redirections& operator=(const Redirections&) = delete;

  void open(int descriptor, const std::filesystem::path& path, int flags) {
    posix_spawn_file_actions_addopen(&actions_, descriptor, path.c_str(), flags, S_IRUSR | S_IWUSR);
  }
  /// One by one, as the C libraries of older clusters lack addclosefrom.
  void close_others() {
    for (const auto& entry : std::filesystem::directory_iterator("/dev/fd")) {
      const int descriptor = std::stoi(entry.path().filename());
      if (descriptor > STDERR_FILENO) posix_spawn_file_actions_addclose(&actions_, descriptor);
    }
  }
  const posix_spawn_file_actions_t* get() const { return &actions_; }

 private:
  posix_spawn_file_actions_t actions_{};
};

std::string end_of_log(const std::filesystem::path& log) {
  constexpr std::size_t kShown = 1500;
  std::string text = read_file(log);
  text.erase(text.find_last_not_of(" \n") + 1);
  if (text.size() > kShown) text.erase(0, text.size() - kShown);
  return text.empty() ? text : ":\n" + text;
}

/// The child stays in our process group, so that whatever stops us stops it. Its descendants are
/// therefore found through /proc, and not by a group.
void kill_with_descendants(pid_t process) {
  ::kill(process, SIGSTOP);
  std::error_code gone;
  for (const auto& thread :
       std::filesystem::directory_iterator(fmt::format("/proc/{}/task", process), gone)) {
    std::ifstream children(thread.path() / "children");
    for (pid_t child = 0; children >> child;) kill_with_descendants(child);
  }
  ::kill(process, SIGKILL);
}

/// The child's status; empty if it still runs after `seconds`, unless that is 0.
std::optional<int> wait_for_child(pid_t child, std::size_t seconds) {
  using namespace std::chrono;
  const auto start = steady_clock::now();
  for (int status = 0;;) {
    const pid_t ended = waitpid(child, &status, seconds == 0 ? 0 : WNOHANG);
    if (ended == child) return status;
    if (ended < 0 && errno != EINTR)
      throw std::system_error(errno, std::generic_category(), "wait");
    const duration<double> waited = steady_clock::now() - start;
    if (seconds > 0 && waited.count() > static_cast<double>(seconds)) return std::nullopt;
    std::this_thread::sleep_for(milliseconds(5));
  }
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
  std::string name = std::filesystem::temp_directory_path() / "syntagma-XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), name);
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::vector<std::string> command_words(const std::string& line) {
  std::vector<std::string> words;
  std::istringstream stream(line);
  for (std::string word; stream >> std::quoted(word);) words.push_back(word);
  return words;
}

void run_process(std::span<const std::string> command, const std::filesystem::path& input,
                 const std::filesystem::path& output, std::size_t seconds) {
  if (command.empty()) throw InputError("the command is empty", "name a program");
  const TemporaryFolder folder;
  Redirections redirections;
  redirections.open(STDIN_FILENO, input, O_RDONLY);
  redirections.open(STDOUT_FILENO, output, O_WRONLY | O_CREAT | O_TRUNC);
  redirections.open(STDERR_FILENO, folder / "errors", O_WRONLY | O_CREAT | O_TRUNC);
  redirections.close_others();

  std::vector<std::string> copies(command.begin(), command.end());
  std::vector<char*> arguments;
  for (auto& argument : copies) arguments.push_back(argument.data());
  arguments.push_back(nullptr);
  pid_t child = 0;
  if (const int fault = posix_spawnp(&child, arguments[0], redirections.get(), nullptr,
                                     arguments.data(), environ)) {
    throw InputError(
        fmt::format("cannot start \"{}\" ({})", command[0], std::generic_category().message(fault)),
        "give the program and each argument as a string of its own; no shell reads them");
  }
  const std::optional<int> ended = wait_for_child(child, seconds);
  if (!ended) {
    kill_with_descendants(child);
    wait_for_child(child, 0);
    throw ProcessTimeout(fmt::format("{} was stopped after {} seconds{}", command[0], seconds,
                                     end_of_log(folder / "errors")));
  }
  const int status = *ended;
  if (status == 0) return;
  throw std::runtime_error(fmt::format(
      "{} ended with {} {}{}", command[0], WIFEXITED(status) ? "status" : "signal",
      WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status), end_of_log(folder / "errors")));
}

MachineSlot::MachineSlot(const std::string& purpose, std::size_t count) {
  std::string host(256, '\0');  // in the name, since $TMPDIR may be shared between machines
  gethostname(host.data(), host.size() - 1);
  for (std::size_t slot = 0;; slot = (slot + 1) % count) {
    const auto path =
        std::filesystem::temp_directory_path() /
        fmt::format("syntagma-{}-{}-{}-{}.lock", purpose, host.c_str(), getuid(), slot);
    descriptor_ = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, S_IRUSR | S_IWUSR);
    if (descriptor_ < 0) throw std::system_error(errno, std::generic_category(), path);
    // On a file system without locks there is no cap.
    if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return;
    close(descriptor_);
    constexpr useconds_t kPause = 100'000;
    if (slot + 1 == count) usleep(kPause);
  }
}

MachineSlot::~MachineSlot() { close(descriptor_); }

}  // namespace syntagma

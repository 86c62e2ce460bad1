// Running another program, without a shell and through files.
#pragma once

#include <filesystem>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace syntagma {

/// A new private folder under $TMPDIR, removed with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

/// The words of a command line. Double quotes keep a word with spaces whole; nothing is expanded.
std::vector<std::string> command_words(const std::string& line);

class ProcessTimeout : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Runs `command`, found on $PATH, and waits for it. It reads `input`, writes `output` and inherits
/// no other descriptor. It is started by posix_spawn, since some interconnects abort on fork.
/// Throws InputError if it cannot be started, and std::runtime_error with the end of its standard
/// error if it fails. Unless `seconds` is 0, after that long it is killed with its descendants, and
/// ProcessTimeout is thrown.
void run_process(std::span<const std::string> command, const std::filesystem::path& input,
                 const std::filesystem::path& output, std::size_t seconds = 0);

/// One of `count` places that this user's processes on this machine share. Waits for a free one.
/// The system frees it if the process dies.
class MachineSlot {
 public:
  MachineSlot(const std::string& purpose, std::size_t count);
  ~MachineSlot();
  MachineSlot(const MachineSlot&) = delete;
  MachineSlot& operator=(const MachineSlot&) = delete;

 private:
  int descriptor_ = -1;
};

}  // namespace syntagma

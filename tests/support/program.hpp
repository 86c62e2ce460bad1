// Runs the real program, as a user would.
#pragma once

#include <sys/types.h>

#include <vector>

#include "support/support.hpp"

namespace syntagma::test {

using Words = std::vector<std::string>;

struct Finished {
  int status = 0;  ///< 128 plus the signal, if one ended it
  std::string out, err;
};

/// A command running in a process group of its own, which ends with this object.
class Process {
 public:
  explicit Process(const Words& command);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  pid_t id() const { return id_; }
  /// Throws after five minutes, so that a hang fails its test.
  Finished wait();

 private:
  Words command_;
  Scratch streams_;
  pid_t id_ = 0;
};

/// The command that starts `program` (by default syntagma): under mpirun if `ranks` is above 0.
Words command_of(const Words& arguments, int ranks = 0, const std::string& program = "");

/// Runs `syntagma arguments...` to its end.
Finished syntagma(const Words& arguments, int ranks = 0);

/// A path in the source tree, such as "jobs/demo-verbs.toml".
std::filesystem::path source_path(const std::string& relative);

/// Whether `holds` becomes true within three minutes.
bool eventually(const std::function<bool()>& holds, int pause_ms = 2);

std::size_t occurrences(std::string_view text, std::string_view part);

}  // namespace syntagma::test

// Tests that are best written as a user's shell commands.
#pragma once

#include "support/demo.hpp"

namespace syntagma::test {

class ShellSession : public DemoJobs {
 protected:
  /// Runs `script` in the scratch folder with the program on PATH, until a command fails. The jobs
  /// are $verbs and $trees, and `mpi N` starts the program on N ranks.
  Finished shell(const std::string& script) const {
    Words mpi = command_of({}, 1);
    const std::filesystem::path program = mpi.back();
    mpi.resize(mpi.size() - 2);
    Words command{"bash",
                  "-ec",
                  "cd \"$1\"; PATH=$2:$PATH verbs=$3 trees=$4; launcher=(\"${@:5}\")\n"
                  "mpi() { \"${launcher[@]}\" \"$1\" syntagma \"${@:2}\"; }\n" +
                      script,
                  "test",
                  scratch.path(),
                  program.parent_path(),
                  source_path("jobs/demo-verbs.toml"),
                  source_path("jobs/demo-trees.toml")};
    command.insert(command.end(), mpi.begin(), mpi.end());
    return Process(command).wait();
  }

  /// The standard output of a script that must succeed.
  std::string output_of(const std::string& script) const {
    const Finished finished = shell(script);
    EXPECT_EQ(finished.status, 0) << script << "\n" << finished.err;
    return finished.out;
  }

  ::testing::AssertionResult says(const std::string& script, int status,
                                  std::string_view message) const {
    const Finished finished = shell(script);
    if (finished.status == status && occurrences(finished.err, message) > 0)
      return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "status " << finished.status << ": " << finished.err;
  }
};

}  // namespace syntagma::test

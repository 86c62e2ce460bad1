// The table of commands, in the order of the help.
#include "syntagma/cli/command.hpp"

namespace syntagma {

using CommandMaker = std::unique_ptr<Command>();

// Jobs.
CommandMaker run_command, export_command, keys_command;

// Corpora.

// Trees.

// Learners.

// Models.

const std::vector<CommandEntry>& all_commands() {
  static const std::vector<CommandEntry> table{
      // Jobs.
      {"run", "Run a job, and print its scores", run_command, true},
      {"export", "Write a result table as CSV, or an artifact as one file", export_command},
      {"keys", "List the keys of a job file", keys_command},

      // Corpora.

      // Trees.

      // Learners.

      // Models.
  };
  return table;
}

}  // namespace syntagma

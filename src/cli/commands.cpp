// The table of commands, in the order of the help.
#include "syntagma/cli/command.hpp"

namespace syntagma {

using CommandMaker = std::unique_ptr<Command>();

CommandMaker init_command, run_command, submit_command, status_command, gc_command, merge_command,
    export_command, keys_command, triples_command, demo_data_command, gram_command, encode_command,
    trees_command, fragments_command, parse_command, predict_command, fetch_command,
    similarity_command, neighbours_command, compose_command, diversity_command, search_command,
    distance_command;

const std::vector<CommandEntry>& all_commands() {
  static const std::vector<CommandEntry> table{
      // Jobs.
      {"init", "Write a commented job to start from", init_command},
      {"run", "Run a job, and print its scores", run_command, true},
      {"submit", "Hand a job to Slurm", submit_command},
      {"status", "Show what is done, running, waiting and failed", status_command},
      {"gc", "Remove the artifacts that no result uses", gc_command},
      {"merge", "Join result files", merge_command},
      {"export", "Write a result table as CSV, or an artifact as one file", export_command},
      {"keys", "List the keys of a job file", keys_command},

      // Corpora.
      {"triples", "List the subject-verb-object triples of parsed files", triples_command},
      {"demo-data", "Write a synthetic corpus and benchmarks for the demo", demo_data_command},

      // Trees.
      {"gram", "Write the Gram matrix of a tree kernel", gram_command, true},
      {"encode", "Write explicit features of trees", encode_command, true},
      {"trees", "Print files of parses as lexicalized trees", trees_command},
      {"fragments", "List the fragments that trees share, or that weigh most", fragments_command},

      // Collections of trees.
      {"diversity", "Measure how varied collections are, and how two differ", diversity_command,
       true},
      {"search", "List the trees nearest to queries, or the nearest pairs", search_command, true},
      {"distance", "Write tree edit distances", distance_command, true},

      // Learners.
      {"parse", "Turn raw text into a parsed corpus", parse_command, true},
      {"predict", "Apply a trained learner to new texts", predict_command},
      {"fetch", "Download public benchmarks and check them", fetch_command},

      // Models.
      {"similarity", "Compare two words or phrases under a trained model", similarity_command},
      {"neighbours", "List the words or triples nearest to one", neighbours_command},
      {"compose", "Write a vector for each phrase or sentence of a file", compose_command, true},
  };
  return table;
}

}  // namespace syntagma

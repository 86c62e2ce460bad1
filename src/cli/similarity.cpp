#include <fmt/core.h>

#include "syntagma/cli/command.hpp"
#include "syntagma/datasets/phrase_benchmark.hpp"
#include "syntagma/engine/results.hpp"
#include "syntagma/stages/verbs/queries.hpp"

namespace syntagma {
namespace {

class SimilarityCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("OUT", &out_, "A job's output folder, or its results.h5");
    arguments.required("FIRST", &first_, "A word, or a phrase such as \"dog chase cat\"");
    arguments.required("SECOND", &second_, "Another");
    arguments.optional("--run", &run_, "A run's id, or KEY=VALUE,... of its swept settings");
  }

  int run(const World& /*world*/) override {
    const Phrase first = parse_phrase(first_), second = parse_phrase(second_);
    fmt::print("{:.6f}\n", TrainedModel(artifacts_of_run(out_, run_)).similarity(first, second));
    return 0;
  }

 private:
  std::string out_, first_, second_, run_;
};

}  // namespace

std::unique_ptr<Command> similarity_command() { return std::make_unique<SimilarityCommand>(); }

}  // namespace syntagma

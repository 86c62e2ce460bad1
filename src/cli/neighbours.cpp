#include <fmt/core.h>

#include "syntagma/cli/command.hpp"
#include "syntagma/datasets/phrase_benchmark.hpp"
#include "syntagma/engine/results.hpp"
#include "syntagma/stages/verbs/queries.hpp"

namespace syntagma {
namespace {

class NeighboursCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("OUT", &out_, "A job's output folder, or its results.h5");
    arguments.required("QUERY", &query_, "A word, or a phrase such as \"dog chase cat\"");
    arguments.optional("--run", &run_, "A run's id, or KEY=VALUE,... of its swept settings");
    arguments.optional("-n,--count", &count_, "How many to list");
    arguments.optional("--tags", &tags_, "List words with these tags only, of n, v, j, r and x");
    arguments.optional("--candidates", &candidates_,
                       "How many triples to compose and compare; 0 for all");
  }

  int run(const World& /*world*/) override {
    if (tags_.find_first_not_of("nvjrx") != std::string::npos) {
      throw InputError(fmt::format("'{}' is not a list of tags", tags_),
                       "write letters of nvjrx, as in --tags nv");
    }
    const Phrase query = parse_phrase(query_);
    const TrainedModel model(artifacts_of_run(out_, run_));
    for (const Nearby& near : is_verb_phrase(query) && tags_.empty()
                                  ? model.nearest_triples(query, count_, candidates_)
                                  : model.nearest_words(query, count_, tags_)) {
      fmt::print("{}\t{:.6f}\n", near.label, near.cosine);
    }
    return 0;
  }

 private:
  std::string out_, query_, run_, tags_;
  std::size_t count_ = 10, candidates_ = 1000;
};

}  // namespace

std::unique_ptr<Command> neighbours_command() { return std::make_unique<NeighboursCommand>(); }

}  // namespace syntagma

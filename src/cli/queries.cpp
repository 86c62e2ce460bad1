// `similarity` and `neighbours`: questions to the verb model of one run.
#include <fmt/core.h>

#include "syntagma/cli/command.hpp"
#include "syntagma/datasets/phrase_benchmark.hpp"
#include "syntagma/engine/results.hpp"
#include "syntagma/stages/verbs/queries.hpp"

namespace syntagma {
namespace {

/// The arguments that pick the run.
struct RunOptions {
  std::string out, run;

  void declare(Arguments& arguments) {
    arguments.required("OUT", &out, "A job's output folder, or its results.h5");
    arguments.optional("--run", &run, "A run's id, or KEY=VALUE,... of its swept settings");
  }
  TrainedModel model() const { return TrainedModel(artifacts_of_run(out, run)); }
};

class SimilarityCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    run_.declare(arguments);
    arguments.required("FIRST", &first_, "A word, or a phrase such as \"dog chase cat\"");
    arguments.required("SECOND", &second_, "Another");
  }

  int run(const World& /*world*/) override {
    const Phrase first = parse_phrase(first_), second = parse_phrase(second_);
    fmt::print("{:.6f}\n", run_.model().similarity(first, second));
    return 0;
  }

 private:
  RunOptions run_;
  std::string first_, second_;
};

class NeighboursCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    run_.declare(arguments);
    arguments.required("QUERY", &query_, "A word, or a phrase such as \"dog chase cat\"");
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
    const TrainedModel model = run_.model();
    for (const Nearby& near : is_verb_phrase(query) && tags_.empty()
                                  ? model.nearest_triples(query, count_, candidates_)
                                  : model.nearest_words(query, count_, tags_)) {
      fmt::print("{}\t{:.6f}\n", near.label, near.cosine);
    }
    return 0;
  }

 private:
  RunOptions run_;
  std::string query_, tags_;
  std::size_t count_ = 10, candidates_ = 1000;
};

}  // namespace

std::unique_ptr<Command> similarity_command() { return std::make_unique<SimilarityCommand>(); }
std::unique_ptr<Command> neighbours_command() { return std::make_unique<NeighboursCommand>(); }

}  // namespace syntagma

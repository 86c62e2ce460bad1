// `similarity` and `neighbours`: questions to the verb model of a file or a run.
#include <fmt/core.h>

#include "cli/phrase_model_options.hpp"
#include "syntagma/core/error.hpp"
#include "syntagma/verbs/nearest.hpp"
#include "syntagma/verbs/phrase_reader.hpp"

namespace syntagma {
namespace {

class SimilarityCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    model_.declare(arguments);
    arguments.required("FIRST", &first_, "A word, or a phrase such as \"dog chase cat\"");
    arguments.required("SECOND", &second_, "Another");
  }

  int run(const World& /*world*/) override {
    const Composer composer = model_.open().composer;
    PhraseReader reader(composer.words);
    fmt::print("{:.6f}\n",
               similarity_or_refuse(composer, reader.text(first_), reader.text(second_)));
    return 0;
  }

 private:
  PhraseModelOptions model_;
  std::string first_, second_;
};

class NeighboursCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    model_.declare(arguments);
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
    const Composer composer = model_.open().composer;
    const PhraseTree query = PhraseReader(composer.words).text(query_);
    for (const Nearby& near : query.root.is_clause&& tags_.empty()
                                  ? nearest_triples(composer, query, count_, candidates_)
                                  : nearest_words(composer, query, count_, tags_)) {
      fmt::print("{}\t{:.6f}\n", near.label, near.cosine);
    }
    return 0;
  }

 private:
  PhraseModelOptions model_;
  std::string query_, tags_;
  std::size_t count_ = 10, candidates_ = 1000;
};

}  // namespace

std::unique_ptr<Command> similarity_command() { return std::make_unique<SimilarityCommand>(); }
std::unique_ptr<Command> neighbours_command() { return std::make_unique<NeighboursCommand>(); }

}  // namespace syntagma

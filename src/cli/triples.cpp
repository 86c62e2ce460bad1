#include <fmt/core.h>

#include "cli/file_arguments.hpp"
#include "cli/scheme_options.hpp"
#include "syntagma/corpus/triple_listing.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

class TriplesCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("FILES", &files_,
                       "CoNLL-U or CoNLL-X files, or quoted globs; - is standard input");
    arguments.optional("--patterns", &patterns_,
                       "plain, or rich to add passives, relative clauses and conjuncts");
    arguments.optional(
        "--columns", &columns_,
        "The files' columns, if not CoNLL-U's, as in \"ID FORM LEMMA XPOS _ HEAD DEPREL\"");
    labels_.declare(arguments);
    arguments.optional("--encoding", &encoding_, "The files' encoding, if not UTF-8");
    arguments.optional("--language", &language_,
                       "In any but en, a byte that is not UTF-8 is refused");
  }

  int run(const World& /*world*/) override {
    const std::string patterns = lower_case(patterns_);
    check_choice("kind of patterns", patterns, {"plain", "rich"});
    ConllScheme scheme = labels_.scheme();
    scheme.columns = columns_;
    const TripleListing listing = list_triples(input_files(files_), patterns == "rich",
                                               {encoding_, language_ == "en"}, scheme);
    std::uint64_t occurrences = 0;
    for (const auto& [triple, count] : listing.triples) {
      fmt::print("{}\t{}\t{}\t{}\n", listing.lemmas[triple.subject], listing.lemmas[triple.verb],
                 listing.lemmas[triple.object], count);
      occurrences += count;
    }
    fmt::print(stderr, "syntagma: {} occurrences of {} triples, in {} tokens and {} sentences\n",
               occurrences, listing.triples.size(), listing.tokens, listing.sentences);
    return 0;
  }

 private:
  std::vector<std::string> files_;
  std::string patterns_ = "plain", columns_, encoding_, language_ = "en";
  SchemeOptions labels_;
};

}  // namespace

std::unique_ptr<Command> triples_command() { return std::make_unique<TriplesCommand>(); }

}  // namespace syntagma

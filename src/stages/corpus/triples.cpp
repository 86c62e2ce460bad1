#include "syntagma/stages/corpus/triples.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "stages/corpus/corpus_sizes.hpp"
#include "stages/corpus/stored_corpus.hpp"
#include "stages/corpus/triple_counts.hpp"
#include "syntagma/corpus/triple_listing.hpp"
#include "syntagma/corpus/word.hpp"

namespace syntagma {
namespace {

const Key<std::size_t> kTripleVerbs{
    "triples.verbs", 345,
    "How many verbs: the benchmarks' first, then those with the most triples. 0 takes all."};

class TripleChoiceStage : public Stage {
 public:
  static constexpr std::string_view kName = "triples";
  static constexpr int kVersion = 1;

  TripleChoiceStage(Planner& planner, const Shared<Texts>& wanted)
      : corpus_(plan_corpus(planner)),
        counts_(planner.stage<TripleCountStage>(corpus_)),
        wanted_(wanted),
        verbs_(planner.get(kTripleVerbs)),
        per_verb_(planner.get(kTriplesPerVerb)) {}

  void finish(H5Writer& result) const override {
    const Texts wanted = wanted_.value ? *wanted_ : Texts();
    const TripleSet set =
        choose_verbs(counts_.load(), *load_vocabulary(corpus_.artifact()), wanted, verbs_);
    CorpusNotes notes;
    notes.add(corpus_.artifact().result());
    warn_of_loose_particles(notes.loose_particles, notes.triples);
    std::vector<std::string_view> absent;
    for (const std::string& verb : wanted) {
      if (!set.words.find(verb)) absent.push_back(split_key(verb).lemma);
    }
    if (!absent.empty())
      warn({},
           fmt::format("these verbs of the benchmarks have no triple: {}", fmt::join(absent, " ")));
    write_keys(result, "words", set.words);
    result.write("corpus_ids", set.corpus_ids);
    write_counted_triples(result, "triples", set.rows);
    result.write("starts", set.starts);
    result.set_integer("wanted_verbs", set.wanted_verbs);
    result.set_integer("rich", counts_.rich() ? 1 : 0);
  }

  Estimate estimate() const override {
    const Estimate all = counts_.estimate();
    const double most = static_cast<double>(verbs_) * static_cast<double>(per_verb_);
    const double rows = most > 0 ? std::min(most, all.size) : all.size;
    return {.memory = vocabulary_bytes(corpus_.estimate().size) + 24 * all.size + 32 * rows,
            .disk = 16 * rows,
            .seconds = 0.2,
            .knob = std::string(kTriplesPerVerb.name),
            .size = rows,
            .width = static_cast<double>(per_verb_)};
  }

 private:
  const Stage& corpus_;
  const TripleCountStage& counts_;
  Shared<Texts> wanted_;
  std::size_t verbs_, per_verb_;
};

}  // namespace

const Stage& plan_triples(Planner& planner, const Shared<Texts>& wanted) {
  return planner.stage<TripleChoiceStage>(wanted);
}

std::shared_ptr<const TripleSet> load_triples(const Artifact& triples) {
  return cached_on_rank(triples, "set", [&] {
    const H5Reader file = triples.result();
    TripleSet set{read_keys(file, "words"), file.read<WordId>("corpus_ids")};
    read_counted_triples(file, "triples", set.rows);
    set.starts = file.read<std::uint32_t>("starts");
    set.wanted_verbs = static_cast<std::uint32_t>(file.integer("wanted_verbs"));
    return set;
  });
}

std::vector<ChosenOccurrence> load_chosen_occurrences(const Artifact& triples,
                                                      const Artifact& corpus,
                                                      std::size_t partition) {
  const auto lookup =
      cached_on_rank(triples, "rows", [&] { return TripleLookup(*load_triples(triples)); });
  const bool rich = triples.result().integer("rich") != 0;
  std::vector<ChosenOccurrence> chosen;
  for (const TripleOccurrence& found : load_triple_occurrences(corpus, partition, rich)) {
    const std::optional<std::uint32_t> row = lookup->find(found.triple);
    if (row) chosen.push_back({*row, found.sentence, found.verb_position});
  }
  return chosen;
}

}  // namespace syntagma

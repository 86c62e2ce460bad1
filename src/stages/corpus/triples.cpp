#include "syntagma/stages/corpus/triples.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "model_files/triple_sets.hpp"
#include "stages/corpus/corpus_sizes.hpp"
#include "stages/corpus/listed_triples.hpp"
#include "stages/corpus/pairs.hpp"
#include "stages/corpus/stored_corpus.hpp"
#include "stages/corpus/triple_counts.hpp"
#include "syntagma/corpus/triple_listing.hpp"
#include "syntagma/corpus/word.hpp"

namespace syntagma {

const Key<std::size_t> kTripleVerbs{
    "triples.verbs", 345,
    "How many verbs: the benchmarks' first, then those with the most triples. 0 takes all."};

namespace {

const Key<bool> kTriplesForBenchmarks{"triples.for_benchmarks", true,
                                      "Take the benchmarks' verbs and adjectives first. With "
                                      "false, training does not depend on the benchmarks."};
const Key<std::size_t> kPairWords{
    "phrases.words", 345,
    "How many adjectives, and how many intransitive verbs, get a matrix: the benchmarks' first, "
    "then the commonest. 0 takes all."};
const Key<std::size_t> kPairsPerWord{"phrases.per_word",
                                     300,
                                     "Each such word's most frequent phrases are kept.",
                                     {.min = 1, .max = 8000}};
const Key<std::size_t> kPairMinCount{
    "phrases.min_count", 1, "A phrase of two words must occur this often.", {.min = 1}};

class PairCountStage : public TripleCountStage {
 public:
  static constexpr std::string_view kName = "pair-counts";
  PairCountStage(Planner& planner, TripleForm form)
      : TripleCountStage(plan_pair_corpus(planner),
                         {false, planner.get(kPairMinCount), planner.get(kTripleMinNounCount),
                          planner.get(kPairsPerWord), form}) {}
};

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
    TripleSet set =
        choose_verbs(counts_.load(), *load_vocabulary(corpus_.artifact()), wanted, verbs_);
    set.form = counts_.limits().form;
    CorpusNotes notes;
    notes.add(corpus_.artifact().result());
    warn_of_loose_particles(notes.loose_particles, notes.triples);
    write_triple_set(result, set, wanted, counts_.limits().rich);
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

 protected:
  TripleChoiceStage(const Stage& corpus, const TripleCountStage& counts, Shared<Texts> wanted,
                    std::size_t verbs)
      : corpus_(corpus),
        counts_(counts),
        wanted_(std::move(wanted)),
        verbs_(verbs),
        per_verb_(counts.limits().per_verb) {}

 private:
  const Stage& corpus_;
  const TripleCountStage& counts_;
  Shared<Texts> wanted_;
  std::size_t verbs_, per_verb_;
};

class PairChoiceStage : public TripleChoiceStage {
 public:
  static constexpr std::string_view kName = "pairs";
  PairChoiceStage(Planner& planner, const Stage& corpus, const TripleCountStage& counts,
                  const Shared<Texts>& wanted)
      : TripleChoiceStage(corpus, counts, wanted, planner.get(kPairWords)) {}
};

}  // namespace

bool chooses_for_benchmarks(Planner& planner) { return planner.get(kTriplesForBenchmarks); }

bool has_source_of_triples(const Planner& planner) {
  return planner.is_set(kCorpusFiles) || planner.is_set(kTriplesPath);
}

const Stage& plan_triples(Planner& planner, const Shared<Texts>& wanted) {
  const Shared<Texts> first = chooses_for_benchmarks(planner) ? wanted : Shared<Texts>();
  if (planner.is_set(kTriplesPath)) return plan_listed_triples(planner, first);
  return planner.stage<TripleChoiceStage>(first);
}

const Stage& plan_pairs(Planner& planner, TripleForm form, const Shared<Texts>& wanted) {
  const TripleCountStage& counts = planner.stage<PairCountStage>(form);
  return planner.stage<PairChoiceStage>(counts.corpus(), counts,
                                        chooses_for_benchmarks(planner) ? wanted : Shared<Texts>());
}

void write_triple_set(H5Writer& result, const TripleSet& set, const Texts& wanted, bool rich) {
  std::vector<std::string_view> absent;
  for (const std::string& verb : wanted) {
    if (!set.words.find(verb)) absent.push_back(split_key(verb).lemma);
  }
  constexpr const char* kLacks[] = {"verbs of the benchmarks have no triple",
                                    "adjectives of the benchmarks have no phrase, and are added",
                                    "verbs of the benchmarks have no intransitive phrase"};
  if (!absent.empty())
    warn({},
         fmt::format("these {}: {}", kLacks[static_cast<int>(set.form)], fmt::join(absent, " ")));
  write_keys(result, "words", set.words);
  result.write("corpus_ids", set.corpus_ids);
  write_counted_triples(result, "triples", set.rows);
  result.write("starts", set.starts);
  result.set_integer("wanted_verbs", set.wanted_verbs);
  result.set_integer("rich", rich ? 1 : 0);
  if (set.form != TripleForm::transitive) result.set_integer("form", static_cast<int>(set.form));
}

std::shared_ptr<const TripleSet> load_triples(const Artifact& triples) {
  return cached_on_rank(triples, "set", [&] { return read_triple_set(triples.result()); });
}

std::vector<ChosenOccurrence> load_chosen_occurrences(const Artifact& triples,
                                                      const Artifact& corpus,
                                                      std::size_t partition) {
  const auto lookup =
      cached_on_rank(triples, "rows", [&] { return TripleLookup(*load_triples(triples)); });
  const bool rich = triples.result().integer("rich") != 0;
  std::vector<ChosenOccurrence> chosen;
  for (const TripleOccurrence& found :
       load_occurrences(corpus, partition, rich, load_triples(triples)->form)) {
    const std::optional<std::uint32_t> row = lookup->find(found.triple);
    if (row) chosen.push_back({*row, found.sentence, found.verb_position});
  }
  return chosen;
}

}  // namespace syntagma

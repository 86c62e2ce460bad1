#include "stages/corpus/pairs.hpp"
#include "stages/vectors/counts/contexts.hpp"
#include "syntagma/stages/corpus/triples.hpp"

namespace syntagma {
namespace {

class TripleContextStage : public ContextStage {
 public:
  static constexpr std::string_view kName = "triple-contexts";
  static constexpr int kVersion = 2;

  TripleContextStage(Planner& planner, const Stage& triples)
      : TripleContextStage(planner, plan_corpus(planner), triples, 0) {}

  Estimate estimate() const override { return estimate_for(triples_.estimate().size, 0.05); }

 protected:
  TripleContextStage(Planner& planner, const Stage& corpus, const Stage& triples,
                     std::size_t window)
      : ContextStage(planner, corpus, window), triples_(triples) {}

 private:
  std::vector<WordId> row_words(const Vocabulary&) const override {
    const auto set = load_triples(triples_.artifact());
    std::vector<WordId> verbs;
    for (const CountedTriple& row : set->rows) verbs.push_back(set->corpus_ids[row.triple.verb]);
    return verbs;
  }

  void add_partition(ContextIndexer& indexer, const Layout&, std::size_t partition) const override {
    const Sentences sentences = load_sentences(corpus().artifact(), partition);
    std::uint32_t current = UINT32_MAX;
    for (const ChosenOccurrence& found :
         load_chosen_occurrences(triples_.artifact(), corpus().artifact(), partition)) {
      if (found.sentence != current) indexer.add_sentence(sentences[current = found.sentence]);
      indexer.add_occurrence(found.row, found.verb_position);
    }
  }

  const Stage& triples_;
};

class PairContextStage : public TripleContextStage {
 public:
  static constexpr std::string_view kName = "pair-contexts";
  PairContextStage(Planner& planner, const Stage& pairs, std::size_t window)
      : TripleContextStage(planner, plan_pair_corpus(planner), pairs, window) {}
};

}  // namespace

const Stage& plan_pair_contexts(Planner& planner, const Stage& pairs, std::size_t window) {
  return planner.stage<PairContextStage>(pairs, window);
}

const ContextStage& plan_triple_contexts(Planner& planner, const Stage& triples) {
  return planner.stage<TripleContextStage>(triples);
}

}  // namespace syntagma

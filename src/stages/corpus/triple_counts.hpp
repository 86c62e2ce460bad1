#pragma once

#include "syntagma/stages/corpus/corpus.hpp"

namespace syntagma {

extern const Key<std::size_t> kTriplesPerVerb, kTripleMinCount, kTripleMinNounCount;

struct TripleLimits {
  bool rich;
  std::size_t min_count, min_noun_count, per_verb;
  TripleForm form = TripleForm::transitive;
};

/// From [triples].
TripleLimits read_triple_limits(Planner& planner);

/// One partition's triples of these patterns; for any form but transitive, `corpus` is of pairs.
std::vector<TripleOccurrence> load_occurrences(const Artifact& corpus, std::size_t partition,
                                               bool rich, TripleForm form);

/// Each verb's best triples. The first round counts stretches of the corpus, and the second adds
/// those counts up, for one share of the verbs in each task.
class TripleCountStage : public Stage {
 public:
  static constexpr std::string_view kName = "triple-counts";
  static constexpr int kVersion = 1;

  TripleCountStage(Planner& planner, const Stage& corpus)
      : TripleCountStage(corpus, read_triple_limits(planner)) {}

  std::size_t rounds() const override { return 2; }
  Lifetime lifetime(std::size_t round) const override {
    return round == 0 ? Lifetime::stage : Lifetime::artifact;
  }
  std::vector<Task> plan(std::size_t round) const override;
  void run(const Task& task, H5Writer& part) const override;
  Estimate estimate() const override;

  const Stage& corpus() const { return corpus_; }
  const TripleLimits& limits() const { return limits_; }
  /// Those of all verbs. Throws InputError if there are none.
  std::vector<CountedTriple> load() const;

 protected:
  TripleCountStage(const Stage& corpus, const TripleLimits& limits)
      : corpus_(corpus), limits_(limits) {}

 private:
  std::size_t shares() const { return 1 + partition_tasks(corpus_.artifact()).size() / 4; }
  void count(const Task& task, H5Writer& part) const;

  const Stage& corpus_;
  TripleLimits limits_;
};

}  // namespace syntagma

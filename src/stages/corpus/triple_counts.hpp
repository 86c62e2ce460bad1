#pragma once

#include "syntagma/stages/corpus/corpus.hpp"

namespace syntagma {

extern const Key<std::size_t> kTriplesPerVerb;

/// Each verb's best triples. The first round counts stretches of the corpus, and the second adds
/// those counts up, for one share of the verbs in each task.
class TripleCountStage : public Stage {
 public:
  static constexpr std::string_view kName = "triple-counts";
  static constexpr int kVersion = 1;

  TripleCountStage(Planner& planner, const Stage& corpus);

  std::size_t rounds() const override { return 2; }
  Lifetime lifetime(std::size_t round) const override {
    return round == 0 ? Lifetime::stage : Lifetime::artifact;
  }
  std::vector<Task> plan(std::size_t round) const override;
  void run(const Task& task, H5Writer& part) const override;
  Estimate estimate() const override;

  bool rich() const { return rich_; }
  /// Those of all verbs. Throws InputError if there are none.
  std::vector<CountedTriple> load() const;

 private:
  std::size_t shares() const { return 1 + partition_tasks(corpus_.artifact()).size() / 4; }
  void count(const Task& task, H5Writer& part) const;

  const Stage& corpus_;
  bool rich_;
  std::size_t min_count_, min_noun_count_, per_verb_;
};

}  // namespace syntagma

// The stage "triples": the triples that [triples] chooses from the corpus. The counting is done by
// its parent, which does not depend on the benchmarks.
#pragma once

#include "syntagma/stages/corpus/corpus.hpp"

namespace syntagma {

/// `wanted` has the keys of the benchmarks' verbs, as in "write::v"; it may be null. They come
/// first, in that order, but for those without a triple. `triples.verbs = 0` takes every verb, and
/// `triples.per_verb = 0` every triple. The estimate's size is in triples, and its width is
/// `triples.per_verb`. The stage fails with InputError if no triple is left.
const Stage& plan_triples(Planner& planner, const Shared<Texts>& wanted);

std::shared_ptr<const TripleSet> load_triples(const Artifact& triples);

/// Where a chosen triple occurs.
struct ChosenOccurrence {
  std::uint32_t row = 0;            ///< of the TripleSet
  std::uint32_t sentence = 0;       ///< of the partition
  std::uint32_t verb_position = 0;  ///< in the sentence, from 0
};

/// Those of one partition of the corpus, in the order of their sentences.
std::vector<ChosenOccurrence> load_chosen_occurrences(const Artifact& triples,
                                                      const Artifact& corpus,
                                                      std::size_t partition);

}  // namespace syntagma

// What the verb stages take from their parents: which triples train a verb, and which test it.
#pragma once

#include "syntagma/corpus/triple_set.hpp"
#include "syntagma/eval/phrase_scores.hpp"
#include "syntagma/verbs/composer.hpp"

namespace syntagma {

/// Rows of a TripleSet, in order.
struct VerbRows {
  std::vector<std::uint32_t> training, held_out;
};

/// Holds out a share of a verb's triples, at most 100. Their spelling decides which, not a seed,
/// so all the runs of a sweep are tested on the same ones.
VerbRows hold_out(const TripleSet& triples, std::uint32_t verb, double share);

/// The rows whose nouns have vectors and, unless `targets` is null, that have one themselves.
/// Each weighs its count to the power `count_power`.
VerbExamples verb_examples(const TripleSet& triples, std::span<const std::uint32_t> rows,
                           const Space& words, const Space* targets, double count_power);

/// Scores the held-out triples of the first `verbs` verbs.
std::vector<PhraseScore> score_held_out(const Composer& composer, const TripleSet& triples,
                                        const Space& targets, std::uint32_t verbs, double share,
                                        std::uint64_t seed);

}  // namespace syntagma

// Scores that need no human ratings: of triples that the verbs were not trained on.
#pragma once

#include "syntagma/corpus/triple_set.hpp"
#include "syntagma/datasets/phrase_scores.hpp"
#include "syntagma/verbs/composer.hpp"

namespace syntagma {

/// Rows of a TripleSet, in order.
struct VerbRows {
  std::vector<std::uint32_t> training, held_out;
};

/// Holds out a share of a verb's triples, at most 100. The spelling of their nouns decides which,
/// so all the runs of a sweep are tested on the same ones, and verbs that share a subject and an
/// object tend to lose that triple together.
VerbRows hold_out(const TripleSet& triples, std::uint32_t verb, double share);

/// Whether a triple has a vector.
bool has_context(const Space& targets, std::uint32_t row);

/// Compares composed triples with their vectors in the corpus; see score_composed().
std::vector<PhraseScore> score_against_targets(const Composer& composer, const TripleSet& triples,
                                               const Space& targets,
                                               std::span<const std::uint32_t> held_out,
                                               std::uint64_t seed);

/// The metric `substitution`, verb disambiguation made from the corpus. If "s v o" and "s a o" are
/// held out, and b replaces v in another such pair but never occurs with s and o, then "s v o"
/// should be more like "s a o" than like "s b o". It is the share of such tests that a model
/// passes; a tie, or a test that it cannot compose, counts a half.
PhraseScore score_substitutions(const Composer& composer, const TripleSet& triples,
                                std::span<const std::uint32_t> held_out, std::uint64_t seed);

}  // namespace syntagma

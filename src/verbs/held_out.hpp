// Which of the corpus's triples a verb is trained on, and tests on the rest that need no ratings.
#pragma once

#include "syntagma/corpus/triple_set.hpp"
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

/// The vectors of some rows of a TripleSet.
struct TripleTargets {
  Matrix vectors;                   ///< zeros for a triple without a context
  std::vector<std::uint32_t> rows;  ///< of the TripleSet, rising

  /// Empty for a row that is not among them.
  std::span<const float> find(std::uint32_t row) const;
};

/// The rows whose nouns have vectors, but for those whose target is zero. Those with a target come
/// first. Each weighs its count to the power `count_power`. `targets` may be null.
VerbExamples verb_examples(const TripleSet& triples, std::span<const std::uint32_t> rows,
                           const Space& words, const TripleTargets* targets, double count_power);

/// An even sample of all verbs' triples, as if they were one verb's.
Verb background_verb(const TripleSet& triples, const Space& words, double count_power);

/// Those of the `rows` that have a vector in `targets`: as a model composes them, and that vector.
struct ComposedTriples {
  Matrix composed, observed;
};
ComposedTriples compose_triples(const Composer& composer, const TripleSet& triples,
                                const TripleTargets& targets, std::span<const std::uint32_t> rows);

/// Verb disambiguation made from the corpus. If "s v o" and "s a o" are held out, and b replaces v
/// in another such pair but never occurs with s and o, then "s v o" should be more like "s a o"
/// than like "s b o".
struct SubstitutionTests {
  std::vector<double> passed;  ///< 1 or 0; a half for a tie, or if the model cannot compose it
  std::size_t covered = 0;     ///< the tests that it can compose
};
/// The phrases that those tests compare.
std::vector<Phrase> substitution_phrases(const TripleSet& triples,
                                         std::span<const std::uint32_t> held_out);
SubstitutionTests test_substitutions(const Composer& composer, const TripleSet& triples,
                                     std::span<const std::uint32_t> held_out);

}  // namespace syntagma

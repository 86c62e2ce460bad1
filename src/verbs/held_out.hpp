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

/// The rows whose nouns have vectors and, unless `targets` is null, that have one themselves.
/// Each weighs its count to the power `count_power`.
/// `targets` may start at the row `first_target` of the triples.
VerbExamples verb_examples(const TripleSet& triples, std::span<const std::uint32_t> rows,
                           const Space& words, const Space* targets, double count_power,
                           std::uint32_t first_target = 0);

/// An even sample of all verbs' triples, as if they were one verb's.
Verb background_verb(const TripleSet& triples, const Space& words, double count_power);

/// Those of the `rows` that have a vector in `targets`: as a model composes them, and that vector.
struct ComposedTriples {
  Matrix composed, observed;
};
ComposedTriples compose_triples(const Composer& composer, const TripleSet& triples,
                                const Space& targets, std::span<const std::uint32_t> rows);

/// Verb disambiguation made from the corpus. If "s v o" and "s a o" are held out, and b replaces v
/// in another such pair but never occurs with s and o, then "s v o" should be more like "s a o"
/// than like "s b o".
struct SubstitutionTests {
  std::vector<double> passed;  ///< 1 or 0; a half for a tie, or if the model cannot compose it
  std::size_t covered = 0;     ///< the tests that it can compose
};
SubstitutionTests test_substitutions(const Composer& composer, const TripleSet& triples,
                                     std::span<const std::uint32_t> held_out);

}  // namespace syntagma

// Adjectives with their nouns, and intransitive verbs with their subjects. Each is kept as a
// TripleSet of its own form, so load_triples() reads it, and it is counted and chosen as triples
// are.
#pragma once

#include "syntagma/stages/corpus/triples.hpp"

namespace syntagma {

/// The stage "pair-corpus": the stage "corpus" with the same words, sentences and partitions, but
/// with pairs in place of its triples. Give it to load_chosen_occurrences().
const Stage& plan_pair_corpus(Planner& planner);

/// The stage "pairs". `wanted` has the keys of the benchmarks' adjectives or verbs.
const Stage& plan_pairs(Planner& planner, TripleForm form, const Shared<Texts>& wanted);

/// Whether the job has a corpus or a list from which triples can come.
bool has_source_of_triples(const Planner& planner);

/// Whether the benchmarks' verbs and adjectives are taken before the others.
bool chooses_for_benchmarks(Planner& planner);

}  // namespace syntagma

// `triples.path`: a user's list in place of the corpus's triples.
#pragma once

#include "syntagma/stages/corpus/triples.hpp"

namespace syntagma {

extern const Key<Paths> kTriplesPath;
extern const Key<std::size_t> kTripleVerbs;

const Stage& plan_listed_triples(Planner& planner, const Shared<Texts>& wanted);

/// The result of a stage "triples" or "pairs". Warns of the `wanted` words that it lacks.
void write_triple_set(H5Writer& result, const TripleSet& set, const Texts& wanted, bool rich);

}  // namespace syntagma

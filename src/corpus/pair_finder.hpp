// Finds phrases of two words in a dependency parse.
#pragma once

#include "syntagma/corpus/triple_finder.hpp"

namespace syntagma {

/// Each adjective with its noun (`plain`), and each verb that has a noun subject and no object or
/// complement (not `plain`), as triples of the forms that triple_set.hpp describes.
std::vector<FoundTriple> find_pairs(const ConlluSentence& sentence);

}  // namespace syntagma
